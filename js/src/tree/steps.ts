/**
 * The search over time. Step k is the moment after k expansions, as in widgets/tree/nodes.py.
 * A search that doesn't tell of its expansions has a step for each node instead.
 */
import { bytes, type Drawing, EXPANDED, OPEN, type Shape, WINNING } from "./shape";

/** The search as it stood at one step. */
export interface Moment {
  step: number;
  /** How many of the first nodes there were. */
  shown: number;
  kinds: Uint8Array;
  /** The node that was expanded next. */
  next?: number;
  /** Of each kind. */
  counts: number[];
}

export class Steps {
  readonly hasOpenList: boolean;
  readonly last: number;
  private readonly expansions: Int32Array;
  private readonly reached: Int32Array;
  private readonly closedAt: Int32Array;
  private readonly end: Moment;

  constructor(
    drawing: Drawing,
    private readonly shape: Shape,
  ) {
    this.expansions = new Int32Array(bytes(drawing.expansions));
    this.reached = new Int32Array(bytes(drawing.reached));
    this.closedAt = new Int32Array(bytes(drawing.closed_at));
    this.hasOpenList = this.expansions.length > 0;
    this.last = this.expansions.length || shape.count - 1;
    const kinds = shape.kinds.slice();
    for (let node = drawing.won; node >= 0; node = shape.parent(node)) kinds[node] = WINNING;
    this.end = { step: this.last, shown: shape.count, kinds, counts: drawing.counts };
  }

  at(step: number): Moment {
    if (step >= this.last) return this.end;
    if (!this.hasOpenList) return { ...this.end, step, shown: step + 1 };
    const [shown, next] = [this.reached[step] as number, this.expansions[step] as number];
    const kinds = this.shape.kinds.slice(0, shown);
    const counts = this.end.counts.map(() => 0);
    for (let node = 0; node < shown; node++) {
      if (step < (this.closedAt[node] as number) || node === next) kinds[node] = OPEN;
      const kind = kinds[node] as number;
      counts[kind] = (counts[kind] as number) + 1;
    }
    counts[EXPANDED] = step;
    return { step, shown, kinds, next, counts };
  }

  /** The first step at which there is this node. */
  stepOf(node: number): number {
    if (!this.hasOpenList) return node;
    const step = this.reached.findIndex((count) => count > node);
    return step < 0 ? this.last : step;
  }

  /** The node whose table goes with a step: the next to be expanded, or the latest. */
  nodeOf(step: number): number {
    return this.hasOpenList ? (this.expansions[Math.min(step, this.last - 1)] as number) : step;
  }

  /** A node's kind at a moment. The winning path doesn't hide it. */
  kindOf(node: number, moment: Moment): number {
    const kind = moment.kinds[node] as number;
    return kind === WINNING ? (this.shape.kinds[node] as number) : kind;
  }
}
