/** The title, the ways to a line's notable steps, and what needs Python: unfold, take over, export. */
import { button } from "../controls";
import { h, setAttribute } from "../dom";
import { openExport } from "../exporting";
import type { Context } from "../widget";
import { clipOptions } from "./clip";
import type { Playhead } from "./playhead";
import type { PlayerView } from "./reel";

const SHAPES = {
  unfold: { path: "M4 4h9v5H4zM8 9v5h9V9zM12 14v5h9v-5z" },
  take_over: { path: "m6 3 13 9-6 1.5L10 20z" },
  export: "download",
  parting: { path: "M12 21v-8L6 4m6 9 6-9" },
} as const;

export function createToolbar(context: Context, playhead: Playhead, view: () => PlayerView) {
  const { say, send } = context;
  const tool = (action: "unfold" | "take_over" | "export", act: (step: number) => void) => {
    const stopAndAct = () => {
      playhead.stop();
      act(playhead.step);
    };
    const label = say(action === "export" ? "export.title" : `player.button.${action}`);
    return button(action, label, stopAndAct, SHAPES[action]);
  };
  const unfold = tool("unfold", (step) => send("unfold", { on: !view().unfold, step }));
  const takeOver = tool("take_over", (step) => send("take_over", { step }));
  const exporting = tool("export", (step) => {
    const name = summary ? `${title} ${say("player.comparison")}` : title;
    openExport(
      context,
      view().formats,
      name,
      { step },
      { gif: clipOptions(say, playhead.last, title) },
    );
  });

  const { title, summary, parting } = view();
  const toParting = () => playhead.seek((parting ?? 1) - 1);
  const faults = playhead.reels.flatMap(({ name, fault }, line) => {
    if (!fault) return [];
    const go = () => playhead.seek(playhead.reels[line]?.moves.length ?? 0);
    return button("fault", name ? `${name}: ${fault.summary}` : fault.summary, go, "close");
  });
  const element = h(
    "div",
    { class: "kabal-toolbar kabal-player-toolbar" },
    h("b", {}, title),
    summary &&
      (parting ? button("parting", summary, toParting, SHAPES.parting) : h("span", {}, summary)),
    ...faults,
    h("span", { class: "kabal-spacer" }),
    h("div", { class: "kabal-toolbar kabal-tools" }, unfold, takeOver, exporting),
  );

  function draw(): void {
    unfold.hidden = view().unfold == null;
    setAttribute(unfold, "aria-pressed", String(Boolean(view().unfold)));
    takeOver.hidden = !view().take_over;
    exporting.hidden = view().formats.length === 0;
  }
  return { element, draw };
}
