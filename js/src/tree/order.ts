/** The slider over the visiting order, and the button that plays the search along it. */
import { button, icon } from "../controls";
import { h, setAttribute } from "../dom";
import type { Context } from "../widget";
import { figure } from "./figure";
import type { Scene } from "./painter";

const PLAY = { path: "M8 5v14l11-7z" };
const PAUSE = { path: "M8 5v14M16 5v14" };
/** A whole search plays in this time, unless it is so small that it would crawl. */
const PLAY_MS = 12_000;
const SLOWEST_MS = 250;

export function createOrder(
  { say, signal }: Context,
  scene: Scene,
  repaint: () => void,
  select: (node: number) => void,
) {
  let request: number | undefined;
  const slider: HTMLInputElement = h("input", {
    type: "range",
    min: 1,
    "aria-label": say("tree.order"),
    oninput() {
      stop();
      show(slider.valueAsNumber);
    },
    onchange: () => select(scene.shown - 1),
  });
  const play = button("play", say("tree.button.play"), () => (request ? pause() : start()), PLAY);
  const words = h("span");
  signal.addEventListener("abort", stop);

  function show(count: number): void {
    scene.shown = count;
    draw();
    repaint();
  }

  function start(): void {
    const [began, from] = [performance.now(), scene.shown % scene.shape.count];
    const advance = () => {
      const { count } = scene.shape;
      const passed = (performance.now() - began) / Math.min(SLOWEST_MS, PLAY_MS / count);
      request = requestAnimationFrame(advance);
      show(Math.min(count, from + 1 + Math.floor(passed)));
      if (scene.shown === count) pause();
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
    select(scene.shown - 1);
  }

  function label(action: string, shape: { path: string }): void {
    play.dataset.action = action;
    play.replaceChildren(icon(shape), h("span", {}, say(`tree.button.${action}`)));
  }

  function draw(): void {
    setAttribute(slider, "max", scene.shape.count);
    slider.value = String(scene.shown);
    words.textContent = say("tree.up_to", {
      node: figure(say, scene.shape.number(scene.shown - 1)),
    });
    setAttribute(slider, "aria-valuetext", words.textContent);
  }

  stop();
  return {
    element: h("div", { class: "kabal-toolbar kabal-tree-order" }, play, slider, words),
    draw,
  };
}
