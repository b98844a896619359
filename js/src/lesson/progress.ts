/** The head of a lesson: its title, how far the pupil has come, and the list of its steps. */
import { button, icon, wordless } from "../controls";
import { h, setAttribute } from "../dom";
import { createMenu, fullScreenButton } from "../menu";
import type { Context } from "../widget";
import type { LessonView } from "./view";

export function createProgress(context: Context, buttons: HTMLElement[]) {
  const { say, send } = context;
  const title = h("h2");
  const dots = h("span", { class: "kabal-lesson-dots" });
  const place = h("span");
  const list = h("div", { class: "kabal-lesson-steps" });
  const menu = createMenu("steps", say("lesson.progress"), h("div", {}, list));
  menu.opener.replaceChildren(dots, place, icon("down"));
  const element = h(
    "div",
    { class: "kabal-toolbar kabal-lesson-head" },
    ...[title, menu.opener, h("div", { class: "kabal-toolbar kabal-tools" }, ...buttons)],
    ...[wordless(fullScreenButton(context)), menu.dialog],
  );

  function dot({ state }: LessonView["steps"][number], isCurrent: boolean): HTMLElement {
    return h("i", { class: "kabal-lesson-dot", "data-state": state, "data-current": isCurrent });
  }

  function draw(view: LessonView): void {
    title.textContent = view.title;
    place.textContent = say("lesson.place", { number: view.step + 1, count: view.steps.length });
    dots.replaceChildren(...view.steps.map((each, step) => dot(each, step === view.step)));
    view.steps.forEach((each, step) => {
      const name = say("lesson.step_name", { number: step + 1, title: each.title });
      const item =
        list.children[step] ??
        list.appendChild(button(`step_${step}`, name, () => send("go", { step })));
      item.replaceChildren(dot(each, step === view.step), name);
      setAttribute(item, "aria-label", `${name}, ${say(`lesson.state.${each.state}`)}`);
      setAttribute(item, "aria-current", step === view.step && "step");
    });
  }
  return { element, draw };
}
