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
  /** What came of handing in. It shows in the bar, before anything from Python. */
  let outcome: string | undefined;

  function askName(then?: () => void): void {
    const go = word(then ? "hand_in" : "save");
    const words = { title: word("button"), help: word("help"), field: word("field"), go };
    const field = askText(context, "name", words, async (name) => {
      const answer = await ask("name", { name });
      if (answer && !answer.error) then?.();
      return answer ? answer.error : say("common.silent");
    });
    field.value = view().pupil ?? "";
    field.select();
  }

  async function handIn(): Promise<void> {
    const answer = await ask("hand_in");
    outcome =
      typeof answer?.reply === "string"
        ? say("lesson.pupil.handed_in", {
            file: download(answer.reply, `kabal ${view().pupil}`, "json"),
          })
        : (answer?.error ?? say("common.silent"));
    draw(view());
  }

  function dismiss(): void {
    if (!outcome) send("dismiss");
    outcome = undefined;
    draw(view());
  }

  const name = button("name", "", () => askName(), PERSON);
  const hand = () => (view().pupil ? handIn() : askName(handIn));
  const buttons = [name, button("hand_in", word("hand_in"), hand, "download")];
  const message = h("span", { role: "status" });
  const resume = primary(button("resume", "", () => send("resume")));
  const close = button("dismiss", say("common.close"), dismiss);
  const bar = h("div", { class: "kabal-bar" }, message, resume, close);

  function draw({ pupil, notice, offer }: LessonView): void {
    name.title = word("button");
    (name.lastElementChild as Element).textContent = pupil ?? word("button");
    const text = outcome ?? notice ?? "";
    if (message.textContent !== text) message.textContent = text;
    if (!text && bar.matches(":focus-within")) keepFocus();
    bar.hidden = !text;
    resume.hidden = !offer || Boolean(outcome);
    resume.textContent = offer;
  }
  return { buttons, bar, draw };
}
