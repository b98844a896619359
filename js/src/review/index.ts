/** The review: its conclusion, a strip of verdicts along the moves, and a table to try again on. */

import type { Verdict } from "../board/view";
import { button, eager, enable, type IconName, primary } from "../controls";
import { h } from "../dom";
import { defineWidget } from "../widget";
import "./review.css";

interface ReviewView {
  summary: string;
  /** How many positions in a row have each verdict. */
  stretches: [Verdict, number][];
  step: number;
  turning_point: number;
  message: string;
  tone: "move" | "good" | "bad";
  can_win: boolean;
  board: string;
}

const SIGNS = { winnable: "✓", unknown: "?", unwinnable: "✕" };
const FLAG = { path: "M6 21V4h12l-3 4.5 3 4.5H6" };

export default defineWidget<ReviewView>(({ root, say, send, slot, isWaiting }) => {
  let turningPoint = 0;
  const go = (step: number) => {
    slider.valueAsNumber = step;
    send("go", { step: slider.valueAsNumber });
  };
  const slider: HTMLInputElement = h("input", {
    type: "range",
    min: 0,
    "aria-label": say("review.strip"),
    oninput: () => go(slider.valueAsNumber),
  });
  const stepper = (action: string, by: number, shape: IconName) =>
    eager(button(action, say(`review.${action}`), () => go(slider.valueAsNumber + by), shape));
  const [earlier, later] = [stepper("earlier", -1, "back"), stepper("later", 1, "forward")];
  const flag = button(
    "turning_point",
    say("review.to_turning_point"),
    () => go(turningPoint),
    FLAG,
  );
  const showWin = button("show_win", say("review.show_win"), () => send("show_win"));
  const playOn = primary(button("play_on", say("review.play_on"), () => send("play_on")));

  const summary = h("p", { class: "kabal-review-summary" });
  const stretches = h("div", { class: "kabal-review-stretches" });
  const legend = h("div", { class: "kabal-review-legend" });
  const where = h("span");
  const message = h("div", { class: "kabal-review-message", role: "status" });
  const board = slot();
  root.className = "kabal-panel kabal-review";
  root.append(
    summary,
    h(
      "div",
      { class: "kabal-toolbar kabal-review-strip" },
      ...[earlier, h("div", { class: "kabal-review-track" }, stretches, slider), later, flag],
    ),
    h("div", { class: "kabal-review-key" }, where, legend),
    board.element,
    h("div", { class: "kabal-review-footer" }, message, showWin, playOn),
  );

  return (view) => {
    const verdicts = view.stretches.flatMap(([verdict, count]) =>
      Array<Verdict>(count).fill(verdict),
    );
    const total = verdicts.length - 1;
    turningPoint = view.turning_point;
    summary.textContent = view.summary;
    stretches.replaceChildren(
      ...view.stretches.map(([verdict, count]) =>
        h("span", { "data-stretch": verdict, style: `flex:${count}` }),
      ),
    );
    legend.replaceChildren(
      ...view.stretches.map(([verdict]) =>
        h(
          "span",
          {},
          h("i", { "data-stretch": verdict }, SIGNS[verdict]),
          say(`review.verdict.${verdict}`),
        ),
      ),
    );
    slider.max = String(total);
    // The thumb stands in the middle of its position's share of the strip.
    slider.style.setProperty("--positions", String(verdicts.length));
    if (!isWaiting()) slider.valueAsNumber = view.step;
    where.textContent = say(view.step ? "review.after_move" : "review.at_start", {
      number: view.step,
      total,
    });
    const verdict = say(`review.verdict.${verdicts[view.step]}`);
    slider.setAttribute("aria-valuetext", `${where.textContent}: ${verdict}`);
    enable(earlier, view.step > 0);
    enable(later, view.step < total);
    enable(showWin, view.can_win);
    message.dataset.tone = view.tone;
    if (message.textContent !== view.message) message.textContent = view.message;
    board.show(view.board);
  };
});
