/** The words of a step: its text, its choices, and the reply to what the pupil did. */
import { enable, icon } from "../controls";
import { h, setAttribute } from "../dom";
import type { Context } from "../widget";
import { inline, prose } from "./prose";
import type { LessonView, Tone } from "./view";

const SIGNS = { right: { path: "m5 13 5 5 9-11" }, wrong: "close", hint: "hint" } as const;

/** Marks a choice. A number would be misread beside an answer that is one. */
const RING = { path: "M12 5a7 7 0 1 0 .01 0" };

/** `keepFocus` is called before an element that has the focus is taken away. */
export function createPage({ say, send }: Context, keepFocus: () => void) {
  const words = h("div", { "aria-live": "polite", "aria-atomic": "true" });
  const figures = h("p", { class: "kabal-lesson-figures" });
  const choices = h("div", {
    class: "kabal-lesson-choices",
    role: "group",
    "aria-label": say("lesson.choices"),
  });
  const text = h("div", { class: "kabal-lesson-text", tabindex: 0 }, words, figures, choices);
  const reply = h("div", { role: "status" });
  let drawn: LessonView | undefined;

  const sign = (tone: Tone) =>
    h(
      "span",
      { class: "kabal-lesson-sign", role: "img", "aria-label": say(`lesson.tone.${tone}`) },
      icon(SIGNS[tone]),
    );

  function turnTo(view: LessonView): void {
    const how = prose(view.on_screen);
    for (const each of how) each.className = "kabal-muted";
    words.replaceChildren(h("h3", {}, view.steps[view.step]?.title), ...prose(view.text), ...how);
    text.scrollTop = 0;
    if (choices.matches(":focus-within")) keepFocus();
    choices.hidden = view.choices.length === 0;
    choices.replaceChildren(
      ...view.choices.map((_, index) =>
        h("button", { type: "button", onclick: () => send("choose", { index }) }),
      ),
    );
  }

  function drawChoices(view: LessonView): void {
    view.choices.forEach(({ text, tone }, index) => {
      const choice = choices.children[index] as HTMLButtonElement;
      choice.replaceChildren(
        tone ? sign(tone) : h("span", { class: "kabal-lesson-sign" }, icon(RING)),
        h("span", {}, ...inline(text)),
      );
      setAttribute(choice, "data-tone", tone);
      enable(choice, view.waiting && !tone);
    });
  }

  function drawReply({ feedback, note, summary, sequel }: LessonView): void {
    const ending = [summary, sequel && say("lesson.sequel", { title: sequel })];
    const parts = [
      feedback &&
        h(
          "div",
          { class: "kabal-lesson-feedback", "data-tone": feedback.tone },
          sign(feedback.tone),
          h("div", {}, ...prose(feedback.text)),
        ),
      note && h("p", { class: "kabal-lesson-summary" }, note),
      summary && h("p", { class: "kabal-lesson-summary" }, ending.filter(Boolean).join(" ")),
    ];
    reply.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
    // On a phone, a question about the name may have pushed the reply out of sight.
    if (feedback && reply.closest(".kabal-lesson:focus-within"))
      reply.scrollIntoView({ block: "nearest" });
  }

  function draw(view: LessonView): void {
    const isNewPage =
      JSON.stringify([view.step, view.text]) !== JSON.stringify([drawn?.step, drawn?.text]);
    if (isNewPage) turnTo(view);
    drawChoices(view);
    figures.hidden = view.figures.length === 0;
    figures.replaceChildren(
      ...view.figures.map(([label, value]) => h("span", {}, `${label} `, h("b", {}, `${value}`))),
    );
    if (view.serial !== drawn?.serial) drawReply(view);
    drawn = view;
  }
  return { text, reply, draw };
}
