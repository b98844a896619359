/** People double-click by habit, and a button's first click may put something else in its place. */

export const DOUBLE_CLICK_MS = 500;
const SLACK_PX = 5;

/** Keeps the second half of a double click on a button from anything but the same button. */
export function guardDoubleClicks(root: HTMLElement, signal: AbortSignal): void {
  const options = { capture: true, signal };
  const actionOf = (event: Event) =>
    (event.composedPath()[0] as Element).closest?.("button")?.dataset.action;
  let first: { action?: string; event: MouseEvent } | undefined;

  root.addEventListener(
    "click",
    (event) => {
      first = { action: actionOf(event), event };
    },
    options,
  );

  function guard(event: MouseEvent): void {
    if (!first?.action || first.action === actionOf(event)) return;
    if (event.type === "pointerdown") {
      // It comes before the browser has counted the clicks.
      const { x, y, timeStamp } = first.event;
      const isNear = Math.hypot(event.x - x, event.y - y) < SLACK_PX;
      if (isNear && event.timeStamp - timeStamp < DOUBLE_CLICK_MS) event.stopPropagation();
    } else if (event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  // On the window, since a dialog may reach beyond the widget.
  for (const type of ["pointerdown", "mousedown", "click"] as const) {
    window.addEventListener(type, guard, options);
  }
}
