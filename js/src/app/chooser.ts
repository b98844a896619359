/** The button with the game's name, and its dialog, in which a game and its mode are chosen. */
import { button, openDialog } from "../controls";
import { h, setAttribute } from "../dom";
import type { Context } from "../widget";
import type { AppView } from "./view";

/** Python's half is widgets/app/chooser.py. */
interface Game {
  name: string;
  about: string;
  /** The heading that it stands under; none for a main game or one's own. */
  group: string;
  share: string;
  picture: string;
  modes: [name: string, label: string, fullName: string][];
}

export function createChooser(context: Context, wantTable: () => void) {
  const { say, send, model } = context;
  const choose = (mode: string) => {
    wantTable();
    send("switch", { mode });
  };
  const open = () => openChooser(context, model.get("_view").mode, choose);
  const element = button("choose", "", open, "down");
  element.title = say("app.choose");
  element.setAttribute("aria-haspopup", "dialog");
  const draw = (view: AppView) => element.lastElementChild?.replaceChildren(view.game_title);
  return { element, draw };
}

async function openChooser(
  context: Context,
  present: string,
  choose: (mode: string) => void,
): Promise<void> {
  const { say, ask } = context;
  const list = h("div", { class: "kabal-app-chooser" });
  const dialog = openDialog(context, "choose", say("app.choose"), list);

  function control([mode, label, fullName]: Game["modes"][number]): HTMLElement {
    const element = button(mode, label, () => {
      dialog.close();
      choose(mode);
    });
    setAttribute(
      element,
      "aria-label",
      fullName.includes(label) ? fullName : `${label} ${fullName}`,
    );
    setAttribute(element, "aria-current", mode === present && "true");
    return element;
  }

  const answer = await ask("games");
  if (!answer?.reply) {
    list.append(h("p", { class: "kabal-error" }, answer?.error ?? say("common.silent")));
    return;
  }
  let heading = "";
  for (const { name, about, group, share, picture, modes } of answer.reply as Game[]) {
    if (group && group !== heading) list.append(h("h3", { class: "kabal-app-group" }, group));
    heading = group;
    const words = [h(group ? "h4" : "h3", {}, name), h("p", { class: "kabal-muted" }, about)];
    const figure = share ? [h("small", { class: "kabal-muted" }, share)] : [];
    const controls = h("div", {}, ...modes.map(control), ...figure);
    list.append(h("section", {}, h("img", { src: picture, alt: "" }), ...words, controls));
  }
  list.querySelector<HTMLElement>("[aria-current]")?.focus();
}
