/** The open list at the slider's step, sorted by a label, with the next node marked. */
import { h } from "../dom";
import type { Context } from "../widget";
import { figure } from "./figure";
import type { Scene } from "./painter";
import { type Label, OPEN } from "./shape";

const ROWS = 12;
const MOST_COLUMNS = 3;

/** The first `most` nodes by their values, and how many nodes come before `next`. */
export function ranked(nodes: number[], most: number, values?: Float64Array, next?: number) {
  const value = (node: number) => {
    const own = values ? (values[node] as number) : node;
    return Number.isNaN(own) ? Infinity : own;
  };
  // Among equal values, the search's own choice comes first.
  const compare = (one: number, other: number) =>
    value(one) - value(other) || Number(other === next) - Number(one === next) || one - other;
  const first: number[] = [];
  let before = 0;
  for (const node of nodes) {
    if (next !== undefined && compare(node, next) < 0) before++;
    if (first.length === most && compare(node, first[most - 1] as number) > 0) continue;
    first.push(node);
    first.sort(compare).splice(most);
  }
  return { first, before };
}

export function createOpenList(context: Context, scene: Scene, select: (node: number) => void) {
  const { say, model } = context;
  const [heading, head, body] = [h("caption"), h("tr"), h("tbody")];
  const table = h("table", {}, heading, h("thead", {}, head), body);
  const element = h("div", { class: "kabal-tree-open" }, table);
  let columns: Label[] = [];

  function sorter(name: string, text: string, isChosen: boolean): HTMLElement {
    const onclick = () => {
      model.set("sort_by", name);
      model.save_changes();
    };
    const title = say("tree.sort_by", { name: text });
    return h(
      "th",
      { scope: "col", "aria-sort": isChosen && "ascending" },
      h("button", { type: "button", title, "data-sort": name, onclick }, text),
    );
  }

  /** Call when the labels or the choice among them have changed. */
  function choose(labels: Label[]): void {
    const chosen = labels.find(({ name }) => name === (model.get("sort_by") ?? "f"));
    columns = labels.slice(0, MOST_COLUMNS);
    if (chosen && !columns.includes(chosen)) columns[MOST_COLUMNS - 1] = chosen;
    scene.sortedBy = chosen;
    const focused = head.querySelector<HTMLElement>(":focus")?.dataset.sort;
    head.replaceChildren(
      sorter("order", say("tree.heading.node"), !chosen),
      ...columns.map((label) => sorter(label.name, label.name, label === chosen)),
    );
    for (const each of head.querySelectorAll("button")) {
      if (each.dataset.sort === focused) each.focus({ preventScroll: true });
    }
  }

  function row(node: number): HTMLElement {
    const isNext = node === scene.moment.next;
    const cells = columns.map(({ values, texts }) => {
      const value = values[node] as number;
      const text = texts ? (texts[value] ?? say("tree.other")) : figure(say, value);
      return h("td", {}, Number.isNaN(value) ? "–" : text);
    });
    const number = figure(say, scene.shape.number(node));
    return h(
      "tr",
      { "data-node": node, "data-next": isNext, onclick: () => select(node) },
      h("td", {}, isNext && h("b", {}, say("tree.next")), number),
      ...cells,
    );
  }

  const more = (count: number) =>
    count > 0 &&
    h(
      "tr",
      {},
      h("td", { colspan: columns.length + 1 }, say("tree.more", { count: figure(say, count) })),
    );

  function draw(): void {
    const { steps, moment } = scene;
    element.hidden = !steps.hasOpenList;
    if (element.hidden) return;
    const [count, { next }] = [moment.counts[OPEN] as number, moment];
    const open: number[] = [];
    for (let node = 0; node < moment.shown; node++) {
      if (steps.kindOf(node, moment) === OPEN) open.push(node);
    }
    // Where nodes are left out of the drawing, the first of the list may be among them.
    const listed = open.length < count ? [] : open;
    const { first, before } = ranked(listed, ROWS, scene.sortedBy?.values, next);
    const top = first.slice(0, ROWS - 2);
    const rows =
      next === undefined || before < ROWS
        ? [...first.map(row), listed.length > 0 && more(count - ROWS)]
        : [...top.map(row), more(before - top.length), row(next), more(count - before - 1)];
    heading.replaceChildren(`${say("tree.open_list")} `, h("b", {}, figure(say, count)));
    body.replaceChildren(...rows.filter((each) => each !== false));
  }

  return { element, choose, draw };
}
