/** A position as the table gets it. Python's half is kabal_widget/widgets/live/frames.py. */

export interface PileLayout {
  id: string;
  kind: "column" | "cell" | "foundation" | "stock" | "waste";
  name: string;
  x: number;
  y: number;
  /** How many of the top cards are spread to the right. */
  fanned: number;
}

/** The cards of each pile of the layout, from the buried one up. */
export type Frame = string[][];

/** Stands for a face-down card, whose name the browser is never told. */
export const FACE_DOWN = "##";

/** Reads "####7H,,8S": two characters a card, and a comma between piles. */
export function readFrame(text: string): Frame {
  return text.split(",").map((pile) => pile.match(/../g) ?? []);
}

/**
 * One card's place in a frame. A face-up card's key is its name. A face-down card's is its place,
 * and so is that of a card whose twin has the name already.
 */
export interface Spot {
  key: string;
  card: string;
  pile: number;
  depth: number;
}

export function spots(frame: Frame): Spot[] {
  const taken = new Set([FACE_DOWN]);
  return frame.flatMap((cards, pile) =>
    cards.map((card, depth) => {
      const key = taken.has(card) ? `${pile}:${depth}` : card;
      taken.add(card);
      return { key, card, pile, depth };
    }),
  );
}

/**
 * Which card of one frame each card of the next is, by key. A card that was turned has changed
 * its key: it is one that vanished from the same place, or else from the top of another pile.
 */
export function origins(before: Spot[], after: Spot[]): Map<string, Spot> {
  const staying = new Set(after.map(({ key }) => key));
  const found = new Map(before.filter(({ key }) => staying.has(key)).map((old) => [old.key, old]));
  const vanished = before.filter(({ key }) => !staying.has(key));
  for (const { key, pile, depth } of after) {
    const index = vanished.findIndex((old) => old.pile === pile && old.depth === depth);
    if (!found.has(key) && index >= 0) found.set(key, vanished.splice(index, 1)[0] as Spot);
  }
  for (const { key } of after) {
    if (!found.has(key) && vanished.length) found.set(key, vanished.pop() as Spot);
  }
  return found;
}

const FACE_DOWN_STEP = 0.38;

/** How far each card lies from its pile's corner: in a column down, elsewhere to the right. */
export function steps({ kind, fanned }: PileLayout, cards: string[]): number[] {
  if (kind !== "column") {
    return cards.map((_, depth) => Math.max(0, depth - Math.max(0, cards.length - fanned)));
  }
  const hidden = cards.lastIndexOf(FACE_DOWN) + 1;
  return cards.map(
    (_, depth) => Math.min(depth, hidden) * FACE_DOWN_STEP + Math.max(0, depth - hidden),
  );
}
