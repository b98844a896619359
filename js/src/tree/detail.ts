/** The selected node: its table, the move that led there, and its labels. */
import { button, enable } from "../controls";
import { h } from "../dom";
import { type PileLayout, readFrame } from "../table/frame";
import { Marks } from "../table/marks";
import { Table } from "../table/table";
import type { Context } from "../widget";
import { figure } from "./figure";

export interface TreeView {
  formats: string[];
  title: string;
  summary: string;
  how: string;
  left_out: string;
  /** Nodes may still come, and the dead ends are not yet known. */
  is_growing: boolean;
  won: number | null;
  four_colour: boolean;
  selected: {
    node: number;
    depth: number;
    kind: number;
    /** The first node with the same position. */
    first: number;
    words: string;
    card: string | null;
    labels: [name: string, text: string][];
    layout: PileLayout[];
    frame: string;
  };
}

export function createDetail({ say, send, signal }: Context, goTo: (number: number) => void) {
  let view: TreeView | undefined;
  const table = new Table(say, signal);
  const marks = new Marks(table, signal);
  const facts = h("div", { class: "kabal-tree-facts", role: "status", tabindex: 0 });
  const kindName = h("span");
  const win = button("win", say("tree.button.win"), () => goTo(view?.won ?? 0));
  const replay = button("replay", say("tree.button.replay"), () => send("replay"));
  const buttons = h("div", { class: "kabal-tree-buttons" }, win, replay);
  const element = h("div", { class: "kabal-tree-detail" }, table.element, facts, buttons);

  function draw(next: TreeView): void {
    const isSame = JSON.stringify(view?.selected) === JSON.stringify(next.selected);
    const { node, depth, first, words, card, labels, layout, frame } = next.selected;
    view = next;
    enable(win, next.won !== null);
    enable(replay, node > 0);
    table.lay(layout, next.four_colour);
    if (isSame) return;
    table.show(readFrame(frame), false);
    marks.show({ highlights: card ? [card] : [] });
    const standing = ` · ${say("tree.depth", { depth })} · `;
    const toFirst = button("first", say("tree.button.first", { node: figure(say, first) }), () =>
      goTo(first),
    );
    facts.replaceChildren(
      h("div", {}, h("b", {}, say("tree.node", { node: figure(say, node) })), standing, kindName),
      h("div", { class: "kabal-muted" }, node === 0 ? say("tree.start") : words),
      h(
        "div",
        { class: "kabal-tree-labels" },
        ...labels.map(([name, text]) => h("span", {}, `${name} `, h("b", {}, text))),
        first !== node && toFirst,
      ),
    );
  }
  return { element, draw, kindName };
}
