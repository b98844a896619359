/** Shows the widget on an exported page, with no Python behind it. */
import type { AnyWidget, RenderProps } from "@anywidget/types";
import { PlainModel } from "../model";
import type { PlayerView } from "./reel";

export function showAlone(
  widget: AnyWidget,
  el: HTMLElement,
  state: Record<string, unknown>,
): void {
  const withoutPython: Partial<PlayerView> = { formats: [], take_over: false, unfold: null };
  state._view = { ...(state._view as PlayerView), ...withoutPython };
  const { signal } = new AbortController();
  const props = { model: new PlainModel(state).seenUntil(signal), el, signal };
  if ("render" in widget) widget.render?.(props as unknown as RenderProps);
}
