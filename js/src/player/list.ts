/** The move list. Only the rows in sight exist, so a line of any length opens at once. */
import { type Child, h, setAttribute, uniqueId } from "../dom";
import type { Say } from "../texts";
import type { Playhead } from "./playhead";
import type { Reel } from "./reel";

const ROW_PX = matchMedia("(any-pointer: coarse), (width < 600px)").matches ? 44 : 26;
const SPARE_ROWS = 8;

export class MoveList {
  readonly element: HTMLElement;
  private readonly rows = h("div", { role: "presentation" });
  private readonly id = uniqueId();
  private reels: Reel[] = [];
  private parting?: number | null;
  private step = -1;
  private made = new Map<number, HTMLElement>();

  constructor(
    private readonly say: Say,
    private readonly playhead: Playhead,
    signal: AbortSignal,
  ) {
    const attributes = { role: "listbox", tabindex: 0, "aria-label": say("player.list") };
    const onscroll = () => this.fill();
    this.element = h("div", { class: "kabal-player-list", onscroll, ...attributes }, this.rows);
    this.element.style.setProperty("--row", `${ROW_PX}px`);
    const observer = new ResizeObserver(() => this.reveal());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  show(reels: Reel[], step: number, parting?: number | null): void {
    if (reels === this.reels && step === this.step) return;
    if (reels !== this.reels) {
      this.made.clear();
      this.rows.replaceChildren();
    }
    [this.reels, this.step, this.parting] = [reels, step, parting];
    this.rows.style.height = `${this.count * ROW_PX}px`;
    this.reveal();
  }

  /** The first position, each move, and an illegal one. */
  private get count(): number {
    return 1 + Math.max(0, ...this.reels.map(({ moves, fault }) => moves.length + (fault ? 1 : 0)));
  }

  /** Keeps the step and its neighbours in sight. */
  private reveal(): void {
    const { scrollTop, clientHeight } = this.element;
    const [above, below] = [(this.step - 1) * ROW_PX, (this.step + 3) * ROW_PX - clientHeight];
    this.element.scrollTop = Math.min(above, Math.max(below, scrollTop));
    this.fill();
  }

  private fill(): void {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_PX) - SPARE_ROWS);
    const end = Math.min(this.count, Math.ceil((scrollTop + clientHeight) / ROW_PX) + SPARE_ROWS);
    for (const [index, row] of this.made) {
      if (index >= first && index < end) continue;
      row.remove();
      this.made.delete(index);
    }
    let previous: HTMLElement | undefined;
    for (let index = first; index < end; index++) {
      const row = this.made.get(index) ?? this.row(index);
      if (!this.made.has(index)) previous ? previous.after(row) : this.rows.prepend(row);
      this.made.set(index, row);
      setAttribute(row, "aria-selected", String(index === this.step));
      previous = row;
    }
    setAttribute(this.element, "aria-activedescendant", this.made.get(this.step)?.id);
  }

  private row(index: number): HTMLElement {
    return h(
      "div",
      {
        id: `${this.id}-${index}`,
        role: "option",
        "aria-posinset": index + 1,
        "aria-setsize": this.count,
        "data-step": index,
        "data-parting": index === this.parting,
        style: `top:${index * ROW_PX}px`,
        onclick: () => this.playhead.seek(index),
      },
      h("span", { class: "kabal-player-number" }, index > 0 && String(index)),
      ...this.reels.map((reel) => this.cell(reel, index)),
    );
  }

  private cell({ words, briefs, notes, fault }: Reel, index: number): HTMLElement {
    if (fault && index === words.length + 1) {
      return h("span", { class: "kabal-error", title: fault.reason }, `✕ ${fault.written}`);
    }
    const text = index === 0 ? this.say("player.start") : words[index - 1];
    const label = this.say("player.has_note");
    const mark = notes[index] && h("i", { role: "img", "aria-label": label });
    return h(
      "span",
      { title: [text, notes[index]].join("\n").trim() },
      mark,
      h("span", { "aria-hidden": "true" }, ...withRedSuits(briefs[index - 1] ?? text ?? "")),
      h("span", { class: "kabal-spoken" }, text),
    );
  }
}

function withRedSuits(text: string): Child[] {
  const red = (card: string) => h("span", { class: "kabal-player-red" }, card);
  return text.split(/(\w+[♦♥])/).map((part, index) => (index % 2 ? red(part) : part));
}
