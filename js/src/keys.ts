/** Keeps the keys pressed in a widget from the notebook, whose D, D deletes a cell. */

/** Shift+Enter and anything with Ctrl, Alt or Cmd stay the notebook's, to run and to save. */
export function isOurs(event: KeyboardEvent): boolean {
  const runsCell = event.shiftKey && event.key === "Enter";
  return !(event.ctrlKey || event.metaKey || event.altKey || runsCell);
}

export function isTyping({ target }: KeyboardEvent): boolean {
  return (target as Element).closest("input:not([type=range]), textarea, select, dialog") !== null;
}

export function guardKeys(root: HTMLElement, signal: AbortSignal): void {
  // Notebook 7 takes keys in the capture phase, so only the window hears of them earlier.
  const suppress = (event: KeyboardEvent) => {
    const path = event.composedPath() as Element[];
    // On the focused element itself, since that is what the notebook's shortcuts match first.
    if (path.includes(root)) path[0]?.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
  };
  window.addEventListener("keydown", suppress, { capture: true, signal });
  root.addEventListener("keydown", (event) => isOurs(event) && event.stopPropagation(), { signal });
}

/** Acts on keys by name: "ArrowUp", " ", or a small letter. Fields and dialogs keep their keys. */
export function onKeys(element: HTMLElement, actions: Record<string, () => void>): void {
  element.addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isTyping(event) || !isOurs(event) || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
}
