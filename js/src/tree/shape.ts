/** The tree's nodes, and where each lies. Python's half is kabal_widget/widgets/tree/drawing.py. */

export const KINDS = ["expanded", "open", "repeat", "dead_end", "winning"] as const;
export const [EXPANDED, OPEN, REPEAT, DEAD_END, WINNING] = [0, 1, 2, 3, 4];

export interface Drawing {
  parents: DataView;
  columns: DataView;
  kinds: DataView;
  closed_at: DataView;
  expansions: DataView;
  reached: DataView;
  /** The end of the winning path, or -1. */
  won: number;
  /** The numbers of the last nodes here, which come after a gap in the numbering. */
  late: number[];
  /** Of each kind but the winning, in the whole search, drawn or not. */
  counts: number[];
  labels: { name: string; values: DataView; texts: string[] | null }[];
}

/** A label's value at each node: a number, a place among the `texts`, or NaN for none. */
export interface Label {
  name: string;
  values: Float64Array;
  texts: string[] | null;
}

export function labelsOf({ labels }: Drawing): Label[] {
  return labels.map((label) => ({ ...label, values: new Float64Array(bytes(label.values)) }));
}

/** A copy, since a typed array can't start at just any byte of a message. */
export function bytes({ buffer, byteOffset, byteLength }: DataView): ArrayBuffer {
  return buffer.slice(byteOffset, byteOffset + byteLength) as ArrayBuffer;
}

/** Nodes are indices, and a parent comes before its children. `x` is a column, `y` the depth. */
export class Shape {
  readonly count: number;
  readonly y: Int32Array;
  readonly width: number;
  readonly height: number;

  constructor(
    readonly parents: Int32Array,
    readonly x: Float32Array,
    readonly kinds: Uint8Array,
    private readonly late: number[] = [],
  ) {
    this.count = parents.length;
    this.y = new Int32Array(this.count);
    for (let node = 1; node < this.count; node++) {
      this.y[node] = (this.y[this.parent(node)] as number) + 1;
    }
    this.width = this.x.reduce((most, column) => Math.max(most, column));
    this.height = this.y.reduce((most, depth) => Math.max(most, depth));
  }

  static of({ parents, columns, kinds, late }: Drawing): Shape {
    const x = new Float32Array(bytes(columns));
    return new Shape(new Int32Array(bytes(parents)), x, new Uint8Array(bytes(kinds)), late);
  }

  /** -1 for the start. */
  parent(node: number): number {
    return this.parents[node] as number;
  }

  at(node: number): [x: number, y: number] {
    return [this.x[node] as number, this.y[node] as number];
  }

  /** A node's number, as Python knows it. */
  number(node: number): number {
    return this.late[node - (this.count - this.late.length)] ?? node;
  }

  /** The node with a number, unless it is left out. */
  withNumber(number: number): number | undefined {
    const early = this.count - this.late.length;
    if (number < early) return number;
    return this.late.includes(number) ? early + this.late.indexOf(number) : undefined;
  }

  /** The child on the winning path, or else the first that leads on, or else the first. */
  child(node: number, kinds: Uint8Array): number | undefined {
    const children: number[] = [];
    this.parents.forEach((parent, each) => {
      if (parent === node) children.push(each);
    });
    const of = (kind: number) => children.find((each) => kinds[each] === kind);
    return of(WINNING) ?? of(EXPANDED) ?? children[0];
  }

  /** The next node at the same depth, to the left (-1) or the right (1). */
  neighbour(node: number, side: -1 | 1): number | undefined {
    const [x, y] = this.at(node);
    return this.least(this.count, (each) => {
      const gap = ((this.x[each] as number) - x) * side;
      return this.y[each] === y && gap > 0 ? gap : Infinity;
    });
  }

  /** Among the first `count` nodes, the one with the least finite measure. */
  least(count: number, measure: (node: number) => number): number | undefined {
    let [best, lowest]: [number | undefined, number] = [undefined, Infinity];
    for (let node = 0; node < count; node++) {
      const value = measure(node);
      if (value < lowest) [best, lowest] = [node, value];
    }
    return best;
  }
}
