/** Gives each node a colour: by its kind, its number or a label. The ground is always dark. */
import type { Label, Shape } from "./shape";

export const KIND_COLOURS = ["#6cb8ff", "#93a3b3", "#c9a0ff", "#ff7a6b", "#ffc933"];
const NO_VALUE = "#55626f";
const TEXT_COLOURS = "#56b4e9 #e69f00 #2fc79b #f0e442 #cc79a7 #ff7043 #9d9dff #dfe6ec".split(" ");
/** From dark to light, so that the order shows without the hues. */
const RAMP = Array.from({ length: 24 }, (_, index) => {
  const share = index / 23;
  return `oklch(${0.56 + 0.38 * share} 0.16 ${290 - 185 * share})`;
});

export interface Colouring {
  palette: string[];
  /** Each node's place in the palette, unless that is the node's kind. */
  shades?: Uint8Array;
  /** For the legend: a label's texts in the palette's order (null: all others), or its range. */
  texts?: (string | null)[];
  range?: { low: number; high: number; ramp: string[] };
}

export function colouring(shape: Shape, labels: Label[], by: string | null): Colouring {
  const label = labels.find(({ name }) => name === by);
  if (label) return label.texts ? byText(label.values, label.texts) : byNumber(label.values);
  if (by === "order")
    return byNumber(new Float64Array(shape.count).map((_, node) => shape.number(node)));
  return { palette: KIND_COLOURS };
}

function byText(codes: Float64Array, texts: string[]): Colouring {
  const none = TEXT_COLOURS.length;
  return {
    palette: [...TEXT_COLOURS, NO_VALUE],
    shades: new Uint8Array(codes.map((code) => (Number.isNaN(code) ? none : code))),
    texts: codes.includes(texts.length) ? [...texts, null] : texts,
  };
}

function byNumber(values: Float64Array): Colouring {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const perUnit = (RAMP.length - 1) / (high - low || 1);
  const shade = (value: number) =>
    Number.isFinite(value) ? Math.round((value - low) * perUnit) : RAMP.length;
  return {
    palette: [...RAMP, NO_VALUE],
    shades: new Uint8Array(values.map(shade)),
    range: low <= high ? { low, high, ramp: RAMP } : undefined,
  };
}
