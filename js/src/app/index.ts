/** The whole game: a menu, a board, and the pages that cover it. */
import { h } from "../dom";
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
  const menu = createMenu(context, () => {
    isTableWanted = true;
  });
  const notices = createNotices(context, menu.focus);
  const dailyBar = createDailyBar(context);
  const slot = context.slot();
  const sheet = createSheet(context);
  const table = h("div", {}, dailyBar.element, slot.element);
  stage.append(table, sheet.element);
  root.className = "kabal-panel kabal-app";
  root.append(menu.element, notices.element, stage);

  function leavePage(): void {
    if (!view?.page) return;
    isTableWanted = true;
    send("page", { name: null });
  }
  for (const { element } of [menu, notices]) onKeys(element, { Escape: leavePage });

  watchSight(root, signal, (isSeen) => isSeen || tell("hidden"));
  tell("languages", { tags: navigator.languages });

  /** The board before is closed already, so its room and the focus are held for the next. */
  async function showBoard(board: string, takesFocus: boolean): Promise<void> {
    if (takesFocus) menu.focus();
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
    const hadFocus = stage.matches(":focus-within") || Boolean(!before && carried?.hadFocus);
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
