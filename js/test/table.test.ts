import assert from "node:assert/strict";
import { test } from "node:test";
import { sideways, vertically } from "../src/board/navigation";
import { origins, type PileLayout, readFrame, spots, steps } from "../src/table/frame";

const pile = (kind: PileLayout["kind"], x: number, y: number, fanned = 1): PileLayout => {
  return { id: `${kind}${x}`, name: "", kind, x, y, fanned };
};
const LAYOUT = [
  pile("stock", 0, 0),
  pile("waste", 1, 0, 3),
  ...[0, 1, 2].map((x) => pile("column", x, 1)),
];

function sources(before: string, after: string): Record<string, string> {
  const found = origins(spots(readFrame(before)), spots(readFrame(after)));
  return Object.fromEntries([...found].map(([key, old]) => [key, old.key]));
}

test("a frame is two characters a card", () => {
  assert.deepEqual(readFrame("##7H,,8S"), [["##", "7H"], [], ["8S"]]);
});

test("two equal cards are two elements", () => {
  const keys = spots(readFrame("7S7S,7S")).map(({ key }) => key);
  assert.equal(new Set(keys).size, 3);
});

test("a turned card is the back that lay in its place", () => {
  assert.deepEqual(sources("####7H,8S", "##2C,8S7H"), {
    "0:0": "0:0",
    "2C": "0:1",
    "7H": "7H",
    "8S": "8S",
  });
});

test("drawn cards come off the top of the stock, and go back there", () => {
  assert.deepEqual(sources("######,", "##,AC2C"), { "0:0": "0:0", AC: "0:2", "2C": "0:1" });
  assert.deepEqual(sources("##,AC2C", "######,"), { "0:0": "0:0", "0:1": "2C", "0:2": "AC" });
});

test("the waste fans only its top cards, and face-down cards lie closer", () => {
  assert.deepEqual(steps(pile("waste", 1, 0, 3), ["AC", "2C", "3C", "4C"]), [0, 0, 1, 2]);
  const [, hidden = 0, next = 0] = steps(pile("column", 0, 1), ["##", "7H", "6C"]);
  assert.ok(hidden > 0 && hidden < next - hidden);
});

test("the marker goes round a row", () => {
  assert.equal(sideways(LAYOUT, { pile: 4, under: 0 }, 1).pile, 2);
  assert.equal(sideways(LAYOUT, { pile: 2, under: 1 }, -1).pile, 4);
});

test("the marker climbs the face-up cards, then goes to the nearest pile above", () => {
  const frame = readFrame(",,,,##7H6C");
  const higher = vertically(LAYOUT, frame, { pile: 4, under: 0 }, -1);
  assert.deepEqual(higher, { pile: 4, under: 1 });
  assert.deepEqual(vertically(LAYOUT, frame, higher, -1), { pile: 1, under: 0 });
  assert.deepEqual(vertically(LAYOUT, frame, { pile: 4, under: 0 }, 1), { pile: 4, under: 0 });
});

test("the marker reaches piles that lie above each other beside the columns", () => {
  const beside = [0, 0.95, 1.9].map((y) => pile("foundation", 2, y));
  const layout = [pile("column", 0, 0), pile("column", 1, 0), ...beside];
  assert.equal(sideways(layout, { pile: 1, under: 0 }, 1).pile, 2);
  assert.equal(vertically(layout, [], { pile: 2, under: 0 }, 1).pile, 3);
  assert.equal(vertically(layout, [], { pile: 3, under: 0 }, -1).pile, 2);
  assert.equal(sideways(layout, { pile: 4, under: 0 }, -1).pile, 1);
  assert.equal(vertically(layout, [], { pile: 1, under: 0 }, 1).pile, 1);
});
