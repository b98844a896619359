/** One line's table, with its heading and the words for the step. */
import { h, setAttribute } from "../dom";
import { readFrame } from "../table/frame";
import { Marks } from "../table/marks";
import { Table } from "../table/table";
import type { Context } from "../widget";
import type { Playhead } from "./playhead";
import { marksAt, type Reel } from "./reel";

/** Steps that come closer together than this leave no time for the cards to glide. */
const HURRY_MS = 100;
/** A move in more letters than this takes two lines. */
const LONG_LINE = 76;

export class Stage {
  readonly element: HTMLElement;
  readonly table: Table;
  private readonly marks: Marks;
  private readonly heading = h("div", { class: "kabal-player-heading" });
  private readonly caption = h("div", { class: "kabal-player-caption", role: "status" });
  private shown?: { reel: Reel; step: number; time: number };
  private resting?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly context: Context,
    line: number,
  ) {
    this.table = new Table(context.say, context.signal);
    this.table.element.tabIndex = 0;
    this.marks = new Marks(this.table, context.signal);
    const parts = [this.heading, this.table.element, this.caption];
    this.element = h("div", { class: "kabal-player-stage", "data-line": line }, ...parts);
  }

  show(reel: Reel, playhead: Playhead, fourColour: boolean): void {
    const step = Math.min(playhead.step, reel.moves.length);
    const before = this.shown;
    this.table.lay(reel.layout, fourColour);
    // A screen reader can't keep up with playing.
    setAttribute(this.caption, "aria-live", playhead.isPlaying && "off");
    if (before?.reel === reel && before.step === step) return;
    if (before?.reel !== reel) this.introduce(reel);
    const time = performance.now();
    const isHurried = before !== undefined && time - before.time < HURRY_MS;
    const glides = before && Math.abs(step - before.step) === 1 && !isHurried;
    this.shown = { reel, step, time };
    setAttribute(this.element, "data-broken", step === reel.moves.length && reel.fault !== null);
    this.caption.replaceChildren(...this.words(reel, step));
    this.table.show(
      readFrame(reel.frames[step] as string),
      Boolean(glides) && step !== playhead.scrubbedTo,
    );
    clearTimeout(this.resting);
    if (!isHurried) this.finish(reel, step);
    else {
      this.marks.show({});
      this.resting = setTimeout(() => this.finish(reel, step), HURRY_MS);
    }
  }

  /** What has to measure the page, and so would slow a scrub down. */
  private finish(reel: Reel, step: number): void {
    const { scrollHeight, clientHeight } = this.caption;
    setAttribute(this.caption, "tabindex", scrollHeight > clientHeight && 0);
    this.marks.show(marksAt(reel, step));
  }

  private introduce({ name, outcome, how, notes, fault, words }: Reel): void {
    this.heading.replaceChildren(
      ...(name ? [h("i", { class: "kabal-player-swatch" }), h("b", {}, name)] : []),
      h("span", {}, outcome),
      h("span", { class: "kabal-player-how", title: how }, how),
    );
    // Room for the move and the next, of which a long one takes two lines, and for a remark.
    const wraps = words.map(({ length }) => Number(length > LONG_LINE));
    const remark = Number(fault !== null || Object.keys(notes).length > 0);
    const more = wraps.reduce(
      (most, own, at) => Math.max(most, own + (wraps[at + 1] ?? 0)),
      remark,
    );
    this.caption.style.setProperty("--lines", String(2 + more));
  }

  private words(reel: Reel, step: number): HTMLElement[] {
    const { say } = this.context;
    const [made, next, note] = [reel.words[step - 1], reel.words[step], reel.notes[step]];
    const ahead = next
      ? say("player.next", { move: next })
      : say(`player.${reel.won ? "won" : "end"}`);
    return [
      h("div", {}, made && h("b", {}, `${step}. `), made ?? say("player.start")),
      !next && reel.fault
        ? h(
            "div",
            { class: "kabal-error" },
            h("b", {}, `✕ ${reel.fault.written}: `),
            reel.fault.reason,
          )
        : h("div", { class: "kabal-muted" }, ahead),
      ...(note ? [h("div", { class: "kabal-player-note" }, note)] : []),
    ];
  }
}
