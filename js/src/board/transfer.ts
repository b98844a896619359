/** The dialog that takes pasted text in, and copies the position or the moves out. */
import { button, buttonRow, openDialog, primary } from "../controls";
import { h } from "../dom";
import type { Context } from "../widget";
import type { BoardView } from "./view";

export function openTransfer(context: Context, view: BoardView): void {
  const { say, ask } = context;
  const text = h("textarea", {
    class: "kabal-paste",
    rows: 10,
    wrap: "off",
    spellcheck: "false",
    "aria-label": say("board.transfer.field"),
  });
  const outcome = h("p", { role: "status" });

  function report(message: string, isError: boolean): void {
    outcome.className = isError ? "kabal-error" : "kabal-muted";
    outcome.textContent = message;
  }

  /** Python's reply, or undefined after saying what went wrong. */
  async function request(intent: string, fields: object): Promise<unknown> {
    report(say("common.waiting"), false);
    const answer = await ask(intent, fields);
    if (answer && !answer.error) return answer.reply;
    report(answer?.error ?? say("common.silent"), true);
    return undefined;
  }

  async function copy(what: string): Promise<void> {
    const reply = await request("copy", { what });
    if (typeof reply !== "string") return;
    text.value = reply;
    text.select();
    try {
      await navigator.clipboard.writeText(reply);
      report(say("board.transfer.copied"), false);
    } catch {
      // Browsers keep the clipboard from pages served without https.
      report(say("board.transfer.selected"), false);
    }
  }

  async function paste(): Promise<void> {
    if ((await request("import", { text: text.value })) !== undefined) dialog.close();
  }

  const dialog = openDialog(
    context,
    "transfer",
    say("board.transfer.title"),
    h(
      "p",
      {},
      say("board.transfer.help"),
      view.at_stake && view.can.includes("import") && ` ${say("board.transfer.replaces")}`,
    ),
    text,
    outcome,
    buttonRow(
      ...["position", "moves"].map((what) =>
        button(`copy_${what}`, say(`board.button.copy_${what}`), () => copy(what)),
      ),
      primary(button("import", say("board.button.import"), paste)),
    ),
  );
  text.focus();
}
