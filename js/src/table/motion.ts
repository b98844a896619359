/** Animation is only ever the way to a place that the card already has in the page. */

export const GLIDE_MS = 210;
const LEAVE_MS = 600;
const FLIP_MS = 90;
const EASING = "cubic-bezier(.25,.6,.3,1)";

export function stop(card: HTMLElement): void {
  for (const animation of card.getAnimations()) animation.cancel();
}

interface Flight {
  /** From the card's new place to where it was seen last. */
  dx: number;
  dy: number;
  delay: number;
  /** Its depths in the old pile and the new, if it passes over other cards. */
  depths?: [from: number, to: number];
}

export function glide(card: HTMLElement, { dx, dy, delay, depths }: Flight): void {
  const timing = { duration: GLIDE_MS, delay, easing: EASING, fill: "backwards" } as const;
  card.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, timing);
  if (!depths) return;
  // An animation of its own, so that the one above stays off the main thread.
  const [waiting, flying] = [100 + depths[0], 200 + depths[1]];
  card.animate({ zIndex: [waiting, flying, flying], offset: [0, 0.01, 1] }, timing);
}

/** A likeness of a card flies to a place and fades there, so the card itself can go at once. */
export function leave(card: HTMLElement, field: HTMLElement, place: HTMLElement): void {
  const likeness = document.createElement("div");
  likeness.className = "kabal-leaving";
  likeness.append(...card.children);
  const origin = field.getBoundingClientRect();
  const [start, end] = [card, place].map((element) => {
    const { x, y } = element.getBoundingClientRect();
    return `${x - origin.x}px ${y - origin.y}px`;
  }) as [string, string];
  field.append(likeness);
  const flight = likeness.animate(
    [
      { translate: start, easing: EASING },
      { translate: end, opacity: 1, offset: 0.6 },
      { translate: end, opacity: 0 },
    ],
    LEAVE_MS,
  );
  flight.onfinish = flight.oncancel = () => likeness.remove();
}

/** Turns a card over: the old side narrows to nothing, and the new one widens. */
export function flip(oldSide: Element, newSide: Element): void {
  const narrow = oldSide.animate(
    { scale: ["1 1", "0 1"] },
    { duration: FLIP_MS, fill: "forwards" },
  );
  narrow.onfinish = narrow.oncancel = () => oldSide.remove();
  newSide.animate(
    { scale: ["0 1", "1 1"] },
    { duration: FLIP_MS, delay: FLIP_MS, fill: "backwards" },
  );
}

export function shake(card: HTMLElement): void {
  card.animate({ rotate: ["0deg", "-2.5deg", "2.5deg", "-1.5deg", "0deg"] }, 260);
}

/** The cards swing out into a ring around the middle of the table, circle, and come home. */
export function celebrate(cards: HTMLElement[], table: DOMRect, delay: number): Animation[] {
  const STOPS = 16;
  return cards.map((card, index) => {
    const pile = (card.parentElement as HTMLElement).getBoundingClientRect();
    const radius = Math.min(table.width, table.height) / 2 - pile.height * 0.55;
    const ring = Array.from({ length: STOPS + 1 }, (_, stop) => {
      const angle = 2 * Math.PI * (index / cards.length + (0.5 * stop) / STOPS);
      const x = table.x + (table.width - pile.width) / 2 + radius * Math.sin(angle) - pile.x;
      const y = table.y + (table.height - pile.height) / 2 - radius * Math.cos(angle) - pile.y;
      const offset = 0.16 + (0.68 * stop) / STOPS;
      return { translate: `${x}px ${y}px`, rotate: `${angle}rad`, offset };
    });
    const home = { translate: "0 0", rotate: "0rad", easing: "ease-in-out" };
    return card.animate([home, ...ring, { ...home, rotate: "1turn" }], {
      duration: 4200,
      delay: delay + 6 * index,
    });
  });
}
