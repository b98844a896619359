/** The whole game: a board with more in its menu, and the pages that cover it. */
import { h, trackHeight } from "../dom";
import { onKeys } from "../keys";
import { watchSight } from "../sight";
import { focusWithin } from "../slot";
import { defineWidget } from "../widget";
import "./app.css";
import { carryOver } from "./carry";
import { createDailyBar } from "./daily";
import { createMenu } from "./menu";
import { createNotices } from "./notices";
import { createSheet } from "./sheet";
import type { AppView } from "./view";

export default defineWidget<AppView>((context) => {
  const { root, signal, send, tell } = context;
  let view: AppView | undefined;
  /** After a click on a mode, Space should draw and not press that again. */
  let isTableWanted = false;

  const stage = h("div", { class: "kabal-app-stage" });
  let carried = carryOver(context, stage);
  const wantTable = () => {
    isTableWanted = true;
  };
  const holdFocus = () => root.focus({ preventScroll: true });
  const slot = context.slot();
  const menu = createMenu(context, slot.element, wantTable);
  const notices = createNotices(context, () => focusWithin(stage));
  const dailyBar = createDailyBar(context);
  const sheet = createSheet(context, wantTable);
  const table = h("div", {}, dailyBar.element, slot.element);
  stage.append(table, sheet.element);
  root.className = "kabal-panel kabal-app";
  root.append(notices.element, stage);
  trackHeight(root, "--kabal-above", notices.element, dailyBar.element);
  onKeys(root, { Escape: () => view?.page && send("page", { name: null }) });

  watchSight(root, signal, (isSeen) => isSeen || tell("hidden"));
  // Two windows can be in sight at once, and the game may have gone on in the other.
  const look = () => tell("look");
  root.addEventListener("pointerenter", look);
  root.addEventListener("focusin", (event) => root.contains(event.relatedTarget as Node) || look());
  tell("languages", { tags: navigator.languages });

  /** The board before is closed already, so its room and the focus are held for the next. */
  async function showBoard(board: string, takesFocus: boolean): Promise<void> {
    if (takesFocus) holdFocus();
    stage.style.minHeight = `${carried?.height ?? stage.offsetHeight}px`;
    await slot.show(board);
    if (board !== view?.board) return;
    stage.style.minHeight = "";
    if (takesFocus && root.matches(":focus-within")) focusWithin(slot.element);
    slot.element.querySelector<HTMLElement>(`[data-action="${carried?.opener}"]`)?.click();
    carried = undefined;
  }

  return (next) => {
    const before = view;
    view = next;
    const hadFocus = root.matches(":focus-within") || Boolean(!before && carried?.hadFocus);
    const isCovered = next.page !== null;
    menu.draw(next);
    notices.draw(next);
    dailyBar.draw(next);
    table.classList.toggle("kabal-app-covered", isCovered);
    sheet.draw(next, hadFocus);

    const isAnswered = !context.isWaiting() && !next.waiting;
    const lostFocus = hadFocus && (Boolean(before?.page) || before?.daily?.won !== next.daily?.won);
    const isNew = next.board !== before?.board;
    const takesFocus =
      !isCovered && (lostFocus || (hadFocus && isNew) || (isTableWanted && isAnswered));
    if (isAnswered) isTableWanted = false;
    if (isNew) showBoard(next.board, takesFocus);
    else if (takesFocus) focusWithin(slot.element);
  };
});
