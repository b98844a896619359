/** The lists of lessons and puzzles. */
import { button } from "../controls";
import { type Child, h } from "../dom";
import type { Context } from "../widget";
import type { LessonEntry, LessonsPage } from "./view";

export function lessonsPage({ say, send }: Context, page: LessonsPage): Child[] {
  function entry({ name, title, note }: LessonEntry): HTMLElement {
    const element = button(`lesson_${name}`, title, () => send("lesson", { name }));
    element.append(h("small", {}, note));
    return element;
  }
  const list = (entries: LessonEntry[]) =>
    h("div", { class: "kabal-app-lessons" }, ...entries.map(entry));
  return [
    h("p", {}, say("app.lessons.about")),
    list(page.lessons),
    h("h3", {}, say("app.lessons.puzzles")),
    h("p", {}, say("app.lessons.about_puzzles")),
    list(page.puzzles),
  ];
}
