import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../src/tree/camera";
import { colouring } from "../src/tree/colours";
import { ranked } from "../src/tree/open-list";
import { Shape } from "../src/tree/shape";

function shapeOf(parents: number[], late: number[] = []): Shape {
  const { length } = parents;
  return new Shape(
    Int32Array.from(parents),
    new Float32Array(length),
    new Uint8Array(length),
    late,
  );
}

function label(values: number[], texts: string[] | null = null) {
  return { name: "h", values: Float64Array.from(values), texts };
}

test("the open list puts the next node first among equals, and nodes with no value last", () => {
  const values = Float64Array.from([7, Number.NaN, 5, 5, 6, 5]);
  assert.deepEqual(ranked([0, 1, 2, 3, 4, 5], 9, values, 3), {
    first: [3, 2, 5, 4, 0, 1],
    before: 0,
  });
  assert.deepEqual(ranked([0, 1, 2, 3, 4, 5], 2, values, 0), { first: [2, 3], before: 4 });
  assert.deepEqual(ranked([1, 3, 5], 2, undefined, 5), { first: [1, 3], before: 2 });
});

test("late nodes keep their numbers", () => {
  const shape = shapeOf([-1, 0, 1, 2], [70, 90]);
  assert.deepEqual(
    [0, 1, 2, 3].map((node) => shape.number(node)),
    [0, 1, 70, 90],
  );
  assert.deepEqual(
    [1, 2, 90].map((number) => shape.withNumber(number)),
    [1, undefined, 3],
  );
});

test("zooming keeps the spot under the pointer, and panning can't lose the tree", () => {
  const camera = new Camera();
  camera.frame({ width: 1000, height: 100 }, 636, 436);
  const spot = camera.toScreen([250, 50]);
  camera.zoomBy(4, spot);
  assert.deepEqual(camera.toScreen([250, 50]).map(Math.round), spot);
  camera.pan(1e6, 1e6);
  assert.deepEqual(camera.toScreen([0, 0]).map(Math.round), [18, 18]);
});

test("numbers span the ramp, and what is missing or infinite is set apart", () => {
  const values = [5, 9, Number.NaN, Infinity];
  const { shades, range, palette } = colouring(shapeOf([-1, 0, 0, 0]), [label(values)], "h");
  const none = palette.length - 1;
  assert.deepEqual([...(shades ?? [])], [0, none - 1, none, none]);
  assert.deepEqual([range?.low, range?.high], [5, 9]);
});

test("the legend names the other texts only if there are any", () => {
  const texts = (codes: number[]) => colouring(shapeOf([-1, 0]), [label(codes, ["a"])], "h").texts;
  assert.deepEqual([texts([0, 0]), texts([0, 1])], [["a"], ["a", null]]);
});
