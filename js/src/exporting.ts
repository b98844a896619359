/** The dialog that saves a widget as a file. Python's half is kabal_widget/widgets/exporting.py. */
import { button, openDialog } from "./controls";
import { download, h } from "./dom";
import type { Context } from "./widget";

/** The choices that one format has, and the fields that they give its intent `export_<ending>`. */
export interface Options {
  element: HTMLElement;
  fields(): object;
}

/** `formats` are endings of a file's name, and the words of `name` make the rest of it. */
export function openExport(
  context: Context,
  formats: string[],
  name: string,
  fields = {},
  options: Record<string, Options> = {},
): void {
  const { say, ask } = context;
  const outcome = h("p", { role: "status" });

  async function save(ending: string): Promise<void> {
    outcome.className = "kabal-muted";
    outcome.textContent = say("common.waiting");
    const own = options[ending]?.fields();
    const answer = await (own
      ? ask(`export_${ending}`, own)
      : ask("export", { ...fields, ending }));
    if (answer?.reply) {
      download(answer.reply as BlobPart, name, ending);
      dialog.close();
    } else {
      outcome.className = "kabal-error";
      outcome.textContent = answer?.error ?? say("common.silent");
    }
  }

  const choices = formats.map((ending) =>
    h(
      "div",
      { class: "kabal-format" },
      button(`export_${ending}`, say(`export.${ending}`), () => save(ending), "download"),
      h("p", {}, say(`export.${ending}_help`)),
      options[ending]?.element,
    ),
  );
  const dialog = openDialog(context, "export", say("export.title"), ...choices, outcome);
}
