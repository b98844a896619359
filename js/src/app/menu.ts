/** The buttons that open the chooser and the pages. */
import { askText, button, enable } from "../controls";
import { h, setAttribute } from "../dom";
import { focusWithin } from "../slot";
import type { Context } from "../widget";
import { openChooser } from "./chooser";
import type { AppView } from "./view";

const PAGES = {
  daily: { path: "M5 6h14v14H5zM5 10.5h14M9 3.5v4M15 3.5v4" },
  statistics: { path: "M4 20h16M7 16.5V12M12 16.5V5M17 16.5V9" },
  rates: { path: "M18 5 6 19M7.5 5a2.5 2.5 0 1 0 .01 0M16.5 14a2.5 2.5 0 1 0 .01 0" },
  lessons: { path: "m2.5 9.5 9.5-5 9.5 5-9.5 5zM6.5 12v5c3 2.5 8 2.5 11 0v-5" },
};
const CHEVRON = { path: "m6 9 6 6 6-6" };
const NUMBER_SIGN = { path: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15" };

export function createMenu(context: Context, wantTable: () => void) {
  const { say, send, model } = context;
  const current = (): AppView => model.get("_view");

  const choose = (mode: string) => {
    wantTable();
    send("switch", { mode });
  };
  const game = button("choose", "", () => openChooser(context, current().mode, choose), CHEVRON);
  game.title = say("app.choose");
  game.setAttribute("aria-haspopup", "dialog");
  const pages = Object.entries(PAGES).map(([name, shape]) => {
    const toggle = (event: MouseEvent) => {
      if (event.detail > 0) wantTable();
      send("page", { name: current().page?.name === name ? null : name });
    };
    return button(name, say(`app.button.${name}`), toggle, shape);
  });
  const deal = button("deal", say("app.button.deal"), () => askDeal(context), NUMBER_SIGN);
  const others = { class: "kabal-toolbar", role: "group", "aria-label": say("app.menu") };
  const element = h("div", { class: "kabal-app-menu" }, game, h("div", others, deal, ...pages));

  function draw(view: AppView): void {
    (game.lastElementChild as Element).textContent = view.game_title;
    for (const control of pages) {
      setAttribute(control, "aria-pressed", String(view.page?.name === control.dataset.action));
      control.hidden = control.dataset.action === "daily" && !view.has_daily;
    }
    enable(deal, !view.daily);
  }
  return { element, draw, focus: () => game.focus({ preventScroll: true }) };
}

function askDeal(context: Context): void {
  const { root, say, ask } = context;
  const word = (key: string) => say(`app.deal.${key}`);
  const words = { title: word("title"), help: word("help"), field: word("field"), go: word("go") };
  const field = askText(context, "deal", words, async (text) => {
    const answer = await ask("deal", { text });
    if (answer?.reply) setTimeout(() => focusWithin(root)); // once the dialog has closed
    return answer ? answer.error : say("common.silent");
  });
  field.inputMode = "numeric";
}
