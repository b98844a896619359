/** Whose work this is: the name, handing in, and the bar that offers earlier work. */
import { askText, button, primary } from "../controls";
import { download, h } from "../dom";
import type { Context } from "../widget";
import type { LessonView } from "./view";

const PERSON = { path: "M12 4a4 4 0 1 0 .01 0M4.5 20c1-7 14-7 15 0" };

export function createPupil(context: Context, keepFocus: () => void) {
  const { say, send, ask, model } = context;
  const word = (key: string) => say(`lesson.pupil.${key}`);
  const view = (): LessonView => model.get("_view");
  /** What came of handing in. It shows in the bar until something else happens. */
  let outcome: { text: string; serial: number } | undefined;

  function askName(then?: () => void): void {
    const { pupil, claim } = view();
    const go = word(then ? "hand_in" : "save");
    const words = { title: word("button"), help: word("help"), field: word("field"), go };
    const claims = h("input", { type: "checkbox", checked: Boolean(claim) });
    const renames = h("input", { type: "checkbox" });
    const field = askText(context, "name", words, async (name) => {
      const answer = await ask("name", { name, claim: claims.checked, rename: renames.checked });
      if (answer && !answer.error && view().pupil) then?.();
      return answer ? answer.error : say("common.silent");
    });
    const option = (box: HTMLElement, text: string) => h("p", {}, h("label", {}, box, ` ${text}`));
    if (claim) field.parentElement?.after(option(claims, claim));
    if (pupil && !then) field.parentElement?.after(option(renames, word("rename")));
    field.required = Boolean(then);
    field.value = pupil ?? "";
    field.select();
  }

  async function handIn(asked: boolean): Promise<void> {
    const answer = await ask("hand_in", { asked });
    if (answer && !answer.reply && !answer.error) return askName(() => handIn(true));
    const file = answer?.reply && download(`${answer.reply}`, `kabal ${view().pupil}`, "json");
    const text = file
      ? say("lesson.pupil.handed_in", { file: `${file}` })
      : (answer?.error ?? say("common.silent"));
    outcome = { text, serial: view().serial };
    draw(view());
  }

  function dismiss(): void {
    if (!outcome) send("dismiss");
    outcome = undefined;
    draw(view());
  }

  const name = button("name", "", () => askName(), PERSON);
  const buttons = [name, button("hand_in", word("hand_in"), () => handIn(false), "download")];
  const message = h("span", { role: "status" });
  const resume = primary(button("resume", "", () => send("accept")));
  const close = button("dismiss", say("common.close"), dismiss);
  const bar = h("div", { class: "kabal-bar" }, message, resume, close);

  function draw({ pupil, notice, offer, serial }: LessonView): void {
    name.title = word("button");
    (name.lastElementChild as Element).textContent = pupil ?? word("button");
    if (outcome?.serial !== serial) outcome = undefined;
    const text = outcome?.text ?? notice ?? "";
    if (message.textContent !== text) message.textContent = text;
    if (!text && bar.matches(":focus-within")) keepFocus();
    bar.hidden = !text;
    resume.hidden = !offer || Boolean(outcome);
    resume.textContent = offer?.[0] ?? "";
    close.textContent = resume.hidden ? say("common.close") : (offer?.[1] ?? "");
  }
  return { buttons, bar, draw };
}
