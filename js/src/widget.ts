/** What every widget's front end shares. Its other half is kabal_widget/widgets/base.py. */
import type { AnyModel, AnyWidget, RenderProps } from "@anywidget/types";
import "./base.css";
import { guardDoubleClicks } from "./clicks";
import { button, confirm } from "./controls";
import { addStyle, h } from "./dom";
import { guardKeys, onKeys } from "./keys";
import { type Answer, Link } from "./link";
import { focusWithin, hasFocus, Slot } from "./slot";
import { adoptStill, isDead } from "./still";
import { type Say, sayer } from "./texts";

const POLL_MS = 400;

export interface Context {
  /** The widget's own element, to fill. */
  root: HTMLElement;
  /** Aborted when the element is thrown away. */
  signal: AbortSignal;
  /** For traits that the browser may write. */
  model: AnyModel;
  say: Say;
  /** Sends an intent. An error from Python is shown in the notice. */
  send(intent: string, fields?: object): void;
  /** Sends an intent, and leaves the reply or the error to the caller. Null: no kernel. */
  ask(intent: string, fields?: object): Promise<Answer | null>;
  /** Sends an intent that no one waits for. */
  tell(intent: string, fields?: object): void;
  /** Whether an intent is unanswered, so that the view may be out of date. */
  isWaiting(): boolean;
  slot(): Slot;
}

/** Builds a widget's elements, and returns the function that draws a view from Python on them. */
export type Builder<View> = (context: Context) => (view: View) => void;

export function defineWidget<View>(build: Builder<View>): AnyWidget {
  return {
    initialize: ({ model, signal }) => adoptStill(model, signal),
    render: (props) => render(build, props),
  };
}

function render<View>(build: Builder<View>, { model, el, signal, host }: RenderProps): void {
  const notice = h("div", { class: "kabal-notice", role: "alert" });
  const own = h("div");
  const guestBar = h("div", { class: "kabal-guest-bar" });
  const guest = new Slot(host, signal);
  const guestRoom = h("div", { class: "kabal-guest-room", hidden: true }, guestBar, guest.element);
  // A click that nothing else takes must still focus the widget, or keys would be the notebook's.
  const frame = h("div", { class: "kabal", tabindex: -1 }, own, guestRoom, notice);
  frame.toggleAttribute("data-dead", isDead(model));
  addStyle(el, model.get("_style"));
  el.append(frame);
  guardKeys(frame, signal);
  guardDoubleClicks(frame, signal);

  let say: Say;
  let draw: (view: View) => void;
  let built: AbortController | undefined;
  const link = new Link(
    (message) => model.send(message),
    (isSilent) => notice.replaceChildren(isSilent ? say("common.silent") : ""),
  );

  let isDrawDue = false;
  function drawSoon(): void {
    if (isDrawDue) return;
    isDrawDue = true;
    queueMicrotask(() => {
      isDrawDue = false;
      draw(model.get("_view"));
    });
  }

  async function ask(intent: string, fields?: object): Promise<Answer | null> {
    const answer = await link.ask({ ...fields, intent });
    if (!answer) drawSoon();
    if (answer?.unconfirmed && !frame.querySelector("dialog[data-opener=leave]")) {
      const again = () => send(intent, { ...fields, confirmed: true });
      confirm(
        { root: frame, say },
        "leave",
        say("common.leave"),
        say("common.leave_question"),
        again,
      );
    }
    return answer;
  }

  async function send(intent: string, fields?: object): Promise<void> {
    const error = (await ask(intent, fields))?.error;
    if (error) notice.replaceChildren(error);
  }

  /** Texts are put in as the elements are made, so a new language makes them anew. */
  function rebuild(): void {
    const hadFocus = hasFocus(own);
    say = sayer(model.get("_texts"));
    // Texts also change with the game, and the dialog that brought another game is done.
    const isSameLanguage = frame.lang === say("common.language");
    const open = isSameLanguage ? null : own.querySelector<HTMLElement>("dialog[open]");
    const openDialog = open?.dataset.opener;
    built?.abort();
    built = new AbortController();
    const { signal } = built;
    frame.lang = say("common.language");
    const root = h("div", { tabindex: -1 });
    own.replaceChildren(root);
    const back = button("back", say("common.back"), leaveGuest, "back");
    guestBar.replaceChildren(back);
    draw = build({
      root,
      signal,
      model,
      say,
      send,
      ask,
      tell: (intent, fields) => link.tell({ ...fields, intent }),
      isWaiting: () => link.isWaiting,
      slot: () => new Slot(host, signal),
    });
    draw(model.get("_view"));
    if (hadFocus) focusWithin(root);
    if (openDialog) root.querySelector<HTMLElement>(`[data-action="${openDialog}"]`)?.click();
  }

  /** The frame holds the focus meanwhile, since it alone is sure to stay. */
  function leaveGuest(): void {
    frame.focus({ preventScroll: true });
    send("leave_guest");
  }

  /** A guest, such as a board's review, is shown in the widget's place until Back is pressed. */
  async function showGuest(): Promise<void> {
    const hadFocus = hasFocus(frame) || frame.matches(":focus");
    await guest.show(model.get("_guest"));
    own.hidden = Boolean(model.get("_guest"));
    guestRoom.hidden = !own.hidden;
    if (hadFocus) focusWithin(own.hidden ? guestRoom : own);
  }

  /** Colab drops what Python's threads send, so the page asks while they are at work. */
  let polling: ReturnType<typeof setTimeout> | undefined;
  function pollSoon(): void {
    clearTimeout(polling);
    if (model.get("_poll")) polling = setTimeout(() => link.tell({ intent: "poll" }), POLL_MS);
  }

  onKeys(guestBar, { Escape: leaveGuest });
  model.on("change:_view", drawSoon);
  model.on("change:_poll", pollSoon);
  model.on("change:_texts", rebuild);
  model.on("change:_guest", showGuest);
  model.on("change:_failure", () => notice.replaceChildren(model.get("_failure")));
  model.on("change:_answer", () => {
    link.receive(model.get("_answer"));
    drawSoon();
  });
  signal.addEventListener("abort", () => {
    built?.abort();
    link.close();
    clearTimeout(polling);
  });
  rebuild();
  showGuest();
  pollSoon();
}
