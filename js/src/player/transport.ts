/** The slider, and the buttons that play and step. */
import { button, enable, icon, primary, type Shape } from "../controls";
import { h, setAttribute } from "../dom";
import type { Say } from "../texts";
import type { Playhead } from "./playhead";

const SHAPES = {
  first: { path: "M6 5v14M18 5l-7 7 7 7" },
  last: { path: "M18 5v14M6 5l7 7-7 7" },
  play: { path: "M8 5v14l11-7z" },
  pause: { path: "M7 5h2v14H7zM15 5h2v14h-2z" },
};

export function createTransport(say: Say, playhead: Playhead, speeds: number[]) {
  const control = (action: string, act: () => void, shape: Shape) =>
    button(action, say(`player.button.${action}`), act, shape);
  const backwards = [
    control("first", () => playhead.seek(0), SHAPES.first),
    control("previous", () => playhead.move(-1), "back"),
  ];
  const forwards = [
    control("next", () => playhead.move(1), "forward"),
    control("last", () => playhead.seek(playhead.last), SHAPES.last),
  ];
  const play = primary(control("play", () => playhead.toggle(), SHAPES.play));
  const slider: HTMLInputElement = h("input", {
    type: "range",
    class: "kabal-player-slider",
    min: 0,
    "aria-label": say("player.step"),
    oninput: () => playhead.scrub(slider.valueAsNumber),
  });
  const speed: HTMLSelectElement = h(
    "select",
    {
      "aria-label": say("player.speed"),
      title: say("player.speed"),
      onchange: () => {
        playhead.speed = Number(speed.value);
      },
    },
    ...speeds.map((count) => h("option", { value: count }, say("player.per_second", { count }))),
  );
  const counter = h("span", { class: "kabal-player-counter" });
  const buttons = h(
    "div",
    { class: "kabal-player-transport" },
    counter,
    h("div", { class: "kabal-toolbar kabal-tools" }, ...backwards, play, ...forwards),
    h("span", {}, speed),
  );

  function draw(): void {
    const { step, last, isPlaying } = playhead;
    setAttribute(slider, "max", last);
    setAttribute(slider, "aria-valuetext", say("player.step_of", { step, last }));
    slider.value = String(step);
    speed.value = String(playhead.speed);
    counter.textContent = `${step} / ${last}`;
    for (const each of backwards) enable(each, step > 0);
    for (const each of forwards) enable(each, step < last);
    enable(play, last > 0);
    const action = isPlaying ? "pause" : "play";
    if (play.dataset.action === action) return;
    play.dataset.action = action;
    play.replaceChildren(icon(SHAPES[action]), h("span", {}, say(`player.button.${action}`)));
  }
  return { slider, buttons, draw };
}
