/** The player: one line of moves, or two side by side, played without Python's help. */
import { h, uniqueId } from "../dom";
import { onKeys } from "../keys";
import { defineWidget } from "../widget";
import { Chart } from "./chart";
import { MoveList } from "./list";
import { Playhead } from "./playhead";
import type { PlayerView } from "./reel";
import { Stage } from "./stage";
import { showAlone } from "./standalone";
import { createToolbar } from "./toolbar";
import { createTransport } from "./transport";
import "./player.css";

const PAGE = 10;

const player = defineWidget<PlayerView>((context) => {
  const { root, signal, model, say } = context;
  let view: PlayerView = model.get("_view");

  // A scrub changes the step more often than the screen is painted.
  let request = 0;
  const playhead = new Playhead(model, signal, () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  });
  const stages = playhead.reels.map((_, line) => new Stage(context, line));
  const tables = stages.map(({ table }) => table.element);
  const toolbar = createToolbar(context, playhead, () => view);
  const list = new MoveList(say, playhead, signal);
  const chart = new Chart(playhead, () => tables[0]?.focus({ preventScroll: true }));
  const transport = createTransport(say, playhead, view.speeds);
  const help = h("span", { id: uniqueId(), hidden: true }, say("player.keys"));

  root.className = "kabal-panel kabal-player";
  root.append(
    toolbar.element,
    h(
      "div",
      { class: "kabal-player-body", "data-lines": stages.length },
      ...stages.map(({ element }) => element),
      h(
        "div",
        { class: "kabal-player-controls" },
        chart.element,
        transport.slider,
        transport.buttons,
      ),
      h("div", { class: "kabal-player-moves" }, list.element),
    ),
    help,
  );

  onKeys(root, {
    ArrowLeft: () => playhead.move(-1),
    ArrowUp: () => playhead.move(-1),
    ArrowRight: () => playhead.move(1),
    ArrowDown: () => playhead.move(1),
    PageUp: () => playhead.move(-PAGE),
    PageDown: () => playhead.move(PAGE),
    Home: () => playhead.seek(0),
    End: () => playhead.seek(playhead.last),
  });
  // On a button, Space stays the button's.
  for (const element of [...tables, list.element]) {
    element.setAttribute("aria-describedby", help.id);
    onKeys(element, { " ": () => playhead.toggle() });
  }

  function draw(): void {
    const { reels, step } = playhead;
    // The list measures the page, so it comes before anything is changed.
    list.show(reels, step, view.parting);
    chart.show(reels, step, view.parting);
    transport.draw();
    toolbar.draw();
    reels.forEach((reel, line) => {
      stages[line]?.show(reel, playhead, view.four_colour);
    });
  }

  return (next) => {
    view = next;
    draw();
  };
});

export default player;

export function standAlone(element: HTMLElement, state: Record<string, unknown>): void {
  showAlone(player, element, state);
}
