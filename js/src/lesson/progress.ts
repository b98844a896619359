/** The head of a lesson: its title, and a row of steps that shows how far the pupil has come. */
import { button } from "../controls";
import { h, setAttribute } from "../dom";
import { onKeys } from "../keys";
import type { Context } from "../widget";
import type { LessonView } from "./view";

const CORNERS = { path: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" };

export function createProgress({ root, say, send }: Context, buttons: HTMLElement[]) {
  const title = h("h2");
  const place = h("span", { class: "kabal-muted" });
  const steps = h("div", {
    class: "kabal-lesson-steps",
    role: "toolbar",
    "aria-label": say("lesson.progress"),
  });
  onKeys(steps, {
    ArrowLeft: () => send("press", { button: "previous" }),
    ArrowRight: () => send("press", { button: "next" }),
  });

  const toggleFullScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : root.closest(".kabal")?.requestFullscreen();
  const enlarge = button(
    "full_screen",
    say("lesson.button.full_screen"),
    toggleFullScreen,
    CORNERS,
  );
  enlarge.hidden = !document.fullscreenEnabled;
  enlarge.lastElementChild?.classList.add("kabal-spoken");
  const element = h(
    "div",
    { class: "kabal-toolbar kabal-lesson-head" },
    title,
    steps,
    place,
    ...buttons,
    enlarge,
  );

  function draw(view: LessonView): void {
    title.textContent = view.title;
    place.textContent = say("lesson.place", { number: view.step + 1, count: view.steps.length });
    const hadFocus = steps.matches(":focus-within");
    view.steps.forEach(({ title, state }, step) => {
      const stop = (steps.children[step] ??
        steps.appendChild(
          h("button", { type: "button", onclick: () => send("go", { step }) }),
        )) as HTMLElement;
      const name = say("lesson.step_name", { number: step + 1, title });
      const isCurrent = step === view.step;
      stop.title = name;
      stop.tabIndex = isCurrent ? 0 : -1;
      setAttribute(stop, "aria-label", `${name}, ${say(`lesson.state.${state}`)}`);
      setAttribute(stop, "aria-current", isCurrent && "step");
      setAttribute(stop, "data-state", state);
      if (isCurrent && hadFocus) stop.focus({ preventScroll: true });
    });
  }
  return { element, draw };
}
