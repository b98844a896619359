/** The slider over the steps of the search, and the buttons that step and play along it. */
import { button, eager, enable, icon, wordless } from "../controls";
import { h, setAttribute } from "../dom";
import type { Context } from "../widget";
import { figure } from "./figure";
import type { Scene } from "./painter";
import { EXPANDED } from "./shape";
import type { Moment } from "./steps";

const PLAY = { path: "M8 5v14l11-7z" };
const PAUSE = { path: "M8 5v14M16 5v14" };
/** A whole search plays in this time, unless it is so small that it would crawl. */
const PLAY_MS = 12_000;
const SLOWEST_MS = 250;

export function createSlider(
  { say, signal }: Context,
  scene: Scene,
  show: (step: number) => void,
  select: (node: number) => void,
) {
  let request: number | undefined;
  const slider: HTMLInputElement = h("input", {
    type: "range",
    min: 0,
    oninput() {
      stop();
      show(slider.valueAsNumber);
    },
    onchange: pause,
  });
  const play = button("play", say("tree.button.play"), () => (request ? pause() : start()), PLAY);
  const stepper = (action: string, by: number, shape: "back" | "forward") => {
    const step = () => {
      show(Math.max(0, scene.moment.step + by));
      pause();
    };
    return eager(wordless(button(action, say(`tree.button.${action}`), step, shape)));
  };
  const [earlier, later] = [stepper("earlier", -1, "back"), stepper("later", 1, "forward")];
  const words = h("span");
  signal.addEventListener("abort", stop);

  function start(): void {
    const { step } = scene.moment;
    const [began, from] = [performance.now(), step < scene.steps.last ? step : 0];
    const advance = () => {
      const { last } = scene.steps;
      const passed = (performance.now() - began) / Math.min(SLOWEST_MS, PLAY_MS / last);
      request = requestAnimationFrame(advance);
      show(from + Math.floor(passed));
      if (scene.moment.step === last) pause();
    };
    label("pause", PAUSE);
    advance();
  }

  function stop(): void {
    if (request) cancelAnimationFrame(request);
    request = undefined;
    label("play", PLAY);
  }

  function pause(): void {
    stop();
    select(scene.steps.nodeOf(scene.moment.step));
  }

  function label(action: string, shape: { path: string }): void {
    play.dataset.action = action;
    play.replaceChildren(icon(shape), h("span", {}, say(`tree.button.${action}`)));
  }

  function draw(): void {
    const { steps, moment, shape } = scene;
    const expanded = ({ counts }: Moment) => figure(say, counts[EXPANDED] as number);
    setAttribute(slider, "max", steps.last);
    slider.value = String(moment.step);
    enable(earlier, moment.step > 0);
    enable(later, moment.step < steps.last);
    words.textContent = steps.hasOpenList
      ? say("tree.step", { step: expanded(moment), last: expanded(steps.at(steps.last)) })
      : say("tree.up_to", { node: figure(say, shape.number(moment.step)) });
    setAttribute(slider, "aria-label", say(steps.hasOpenList ? "tree.steps" : "tree.order"));
    setAttribute(slider, "aria-valuetext", words.textContent);
  }

  stop();
  const controls = [play, earlier, slider, later, words];
  return { element: h("div", { class: "kabal-toolbar kabal-tree-order" }, ...controls), draw };
}
