/** Where the arrow keys take the marker. */
import { FACE_DOWN, type Frame, type PileLayout } from "../table/frame";

/** A pile's index, and how many cards lie on the one that is marked. */
export interface Place {
  pile: number;
  under: number;
}

/** How many cards of a pile the marker can visit. */
export function reach(layout: PileLayout | undefined, cards: string[] = []): number {
  const faceUp = cards.filter((card) => card !== FACE_DOWN).length;
  return Math.max(1, layout?.kind === "column" ? faceUp : Math.min(faceUp, layout?.fanned ?? 1));
}

function inSight(layout: PileLayout[], frame: Frame): PileLayout[] {
  return layout.filter(({ outlined }, index) => outlined || frame[index]?.length);
}

/** The place itself or, if its pile is gone, the nearest one. At first, the lowest on the left. */
export function settled(layout: PileLayout[], frame: Frame, place?: Place): Place {
  const [piles, here] = [inSight(layout, frame), place && layout[place.pile]];
  if (place && here && piles.includes(here)) return place;
  const away = ({ x, y }: PileLayout) => (here ? Math.hypot(x - here.x, y - here.y) : x / 100 - y);
  const first = here ? undefined : piles.find(({ kind }) => kind === "column");
  const pile = first ?? piles.sort((one, other) => away(one) - away(other))[0];
  return { pile: layout.indexOf(pile as PileLayout), under: 0 };
}

/** To the next pile at the same height, and round at the table's edge. Columns reach down. */
export function sideways(
  layout: PileLayout[],
  frame: Frame,
  { pile }: Place,
  direction: 1 | -1,
): Place {
  const here = layout[pile] as PileLayout;
  const isLevel = ({ kind, y }: PileLayout) => y === here.y || (kind === "column" && y < here.y);
  const row = inSight(layout, frame)
    .filter(isLevel)
    .sort((one, other) => one.x - other.x);
  const next = row.at((row.indexOf(here) + direction) % row.length) as PileLayout;
  return { pile: layout.indexOf(next), under: 0 };
}

/** Through the cards of a pile, and past its end to the nearest pile of the next row. */
export function vertically(
  layout: PileLayout[],
  frame: Frame,
  place: Place,
  direction: 1 | -1,
): Place {
  const here = layout[place.pile] as PileLayout;
  const under = place.under - direction;
  if (under >= 0 && under < reach(here, frame[place.pile])) return { pile: place.pile, under };
  const isUnderColumns = ({ x }: PileLayout) =>
    layout.some((other) => other.kind === "column" && Math.abs(other.x - x) < 1);
  const [nearest] = inSight(layout, frame)
    .filter(({ y }) => (y - here.y) * direction > 0)
    .filter((pile) => here.kind !== "column" || direction === -1 || isUnderColumns(pile))
    .sort((a, b) => (a.y - b.y) * direction || Math.abs(a.x - here.x) - Math.abs(b.x - here.x));
  return nearest ? { pile: layout.indexOf(nearest), under: 0 } : place;
}
