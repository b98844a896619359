/** The page that covers the board. It takes the board's room, so the app keeps its height. */
import { button } from "../controls";
import { type Child, h, uniqueId } from "../dom";
import { onKeys } from "../keys";
import type { Context } from "../widget";
import { dailyPage } from "./daily";
import { lessonsPage } from "./lessons";
import { ratesPage } from "./rates";
import { statisticsPage } from "./statistics";
import type { AppView, Page } from "./view";

export function createSheet(context: Context) {
  const { say, send } = context;
  const leave = () => send("page", { name: null });
  const title = h("h2", { id: uniqueId() });
  const body = h("div");
  const element = h(
    "section",
    { class: "kabal-app-sheet", tabindex: 0, "aria-labelledby": title.id },
    h(
      "div",
      { class: "kabal-app-row" },
      title,
      button("to_game", say("app.to_game"), leave, "back"),
    ),
    body,
  );
  onKeys(element, { Escape: leave });
  let shown = "";

  function content(page: Page, view: AppView): Child[] {
    switch (page.name) {
      case "statistics":
        return statisticsPage(context, page, view);
      case "daily":
        return dailyPage(context, page, view);
      case "rates":
        return ratesPage(context, page);
      case "lessons":
        return lessonsPage(context, page);
    }
  }

  function draw(view: AppView, hadFocus: boolean): void {
    const { page } = view;
    const state = JSON.stringify([page, view.mode, view.can_review]);
    element.hidden = !page;
    if (state === shown) return;
    shown = state;
    if (!page) {
      body.replaceChildren();
      title.textContent = "";
      return;
    }
    const action = body.querySelector<HTMLElement>(":focus")?.dataset.action;
    const heading = say(`app.${page.name}.title`, { mode: view.mode_title });
    if (title.textContent !== heading) element.scrollTop = 0;
    title.textContent = heading;
    body.replaceChildren(h("div", {}, ...content(page, view)));
    if (hadFocus) {
      const again = body.querySelector<HTMLElement>(`[data-action="${action}"]`);
      (again ?? element).focus({ preventScroll: true });
    }
  }
  return { element, draw };
}
