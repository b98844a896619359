/** A button that opens a list of other buttons, and the way to the full screen. */
import { button, type Shape } from "./controls";
import { h } from "./dom";
import type { Context } from "./widget";

const MARGIN_PX = 8;
const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };
const CORNERS = { path: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" };

/** The list is a dialog, so that no notebook can cut it off. Put both parts in the page. */
export function createMenu(action: string, label: string, list: HTMLElement, shape?: Shape) {
  const opener = button(action, label, open, shape);
  opener.setAttribute("aria-haspopup", "dialog");
  const onpointerdown = (event: Event) => event.target === dialog && dialog.close();
  const dialog: HTMLDialogElement = h(
    "dialog",
    { class: "kabal-menu", "aria-label": label, onpointerdown, onkeydown },
    list,
  );
  // Before the button acts, since it may move the focus or open a dialog of its own.
  list.addEventListener("click", () => dialog.close(), { capture: true });

  function open(): void {
    dialog.showModal();
    const { right, bottom } = opener.getBoundingClientRect();
    const top = Math.min(bottom, innerHeight - dialog.offsetHeight - MARGIN_PX);
    const left = Math.max(MARGIN_PX, right - dialog.offsetWidth);
    dialog.style.inset = `${top}px auto auto ${left}px`;
    list.querySelector<HTMLElement>("[aria-current]")?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const items = [...list.querySelectorAll("button")].filter((item) => item.offsetParent);
    const here = items.findIndex((item) => item.matches(":focus"));
    items.at((here + direction) % items.length)?.focus();
  }
  return { opener, dialog };
}

/** It enlarges the outermost widget, since those within it come and go. */
export function fullScreenButton({ root, say }: Context): HTMLButtonElement {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : root.closest(".kabal:not(.kabal .kabal)")?.requestFullscreen();
  const element = button("full_screen", say("common.full_screen"), toggle, CORNERS);
  element.hidden = !document.fullscreenEnabled;
  return element;
}
