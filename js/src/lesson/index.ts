/** A lesson: text beside a live table, with its progress above and its buttons below. */
import { button, eager, enable, primary, type Shape } from "../controls";
import { h, trackHeight } from "../dom";
import { isOurs, isTyping } from "../keys";
import { focusWithin } from "../slot";
import { defineWidget } from "../widget";
import "./lesson.css";
import { createPage } from "./page";
import { createProgress } from "./progress";
import { createPupil } from "./pupil";
import type { LessonView } from "./view";

const EYE = {
  path: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
};

export default defineWidget<LessonView>((context) => {
  const { root, say, send } = context;
  let forward = "next";

  const press = (button: string) => () => send("press", { button });
  const tool = (action: string, shape?: Shape) =>
    eager(button(action, say(`lesson.button.${action}`), press(action), shape));
  const previous = tool("previous", "back");
  const helps = [
    tool("undo", "undo"),
    tool("try_again", "restart"),
    tool("hint", "hint"),
    tool("show_me", EYE),
  ];
  // At the last step the same button leads to the next lesson, and so keeps the focus.
  const goOn = () => send("press", { button: forward });
  const next = eager(button("next", say("lesson.button.next"), goOn, "forward"));
  const keepFocus = () => next.focus({ preventScroll: true });
  const complete = primary(tool("complete"));
  const takeBack = primary(button("take_back", say("lesson.button.take_back"), press("undo")));

  const pupil = createPupil(context, keepFocus);
  const progress = createProgress(context, pupil.buttons);
  const page = createPage(context, keepFocus);
  const table = context.slot();
  root.className = "kabal-panel kabal-lesson";
  root.append(
    progress.element,
    pupil.bar,
    h(
      "div",
      { class: "kabal-lesson-body" },
      page.text,
      table.element,
      h("div", { class: "kabal-lesson-reply" }, page.reply, takeBack, complete),
    ),
    h(
      "div",
      { class: "kabal-toolbar kabal-tools kabal-lesson-foot" },
      ...[previous, ...helps, next],
    ),
    h("p", { class: "kabal-spoken" }, say("lesson.keys")),
  );
  trackHeight(root, "--notice", pupil.bar);

  const keys = new Map([
    ["n", goOn],
    ["b", press("previous")],
    ["h", press("hint")],
    ["u", press("undo")],
  ]);
  // On the way down, since the table keeps the keys pressed in it from bubbling up.
  root.addEventListener(
    "keydown",
    (event) => isOurs(event) && !isTyping(event) && keys.get(event.key.toLowerCase())?.(),
    {
      capture: true,
    },
  );

  return (view) => {
    const can = (action = "") => view.can.includes(action);
    progress.draw(view);
    pupil.draw(view);
    page.draw(view);
    table.show(view.table);
    for (const each of [previous, ...helps]) enable(each, can(each.dataset.action));

    forward = can("sequel") ? "sequel" : "next";
    next.lastElementChild?.replaceChildren(say(`lesson.button.${forward}`));
    enable(next, can(forward));
    next.classList.toggle("kabal-primary", can(forward) && !view.waiting);

    if (!can("complete") && complete.matches(":focus")) keepFocus();
    if (!view.is_slip && takeBack.matches(":focus")) focusWithin(table.element);
    takeBack.hidden = !view.is_slip;
    complete.hidden = !can("complete");
  };
});
