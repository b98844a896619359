/** A board has the only toolbar in sight. What lies around the board adds its buttons to that. */
import type { Say } from "../texts";

export interface Bar {
  say: Say;
  /** Before the board's own buttons. */
  lead: HTMLElement;
  /** The groups of the menu. */
  menu: Record<"game" | "learning" | "results" | "files" | "view", HTMLElement>;
}

const EVENT = "kabal-bar";

export function offerBar(board: HTMLElement, detail: Bar): void {
  board.dispatchEvent(new CustomEvent(EVENT, { bubbles: true, detail }));
}

/** `add` is called for each board that is drawn within `around`. */
export function onBar(around: HTMLElement, add: (bar: Bar, board: HTMLElement) => void): void {
  around.addEventListener(EVENT, (event) =>
    add((event as CustomEvent<Bar>).detail, event.target as HTMLElement),
  );
}
