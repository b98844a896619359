/** The moves that a second press of Hint compares. Choosing one points it out on the table. */
import { h, uniqueId } from "../dom";
import type { Marks } from "../table/marks";
import type { BoardView } from "./view";

export function createRanking(marks: Marks) {
  const [element, name] = [h("div", { class: "kabal-ranking" }), uniqueId()];
  let shown = "";

  function draw({ ranking }: BoardView): void {
    element.hidden = !ranking;
    if (ranking && shown !== JSON.stringify(ranking)) {
      const rows = ranking.rows.map((row, index) => {
        const radio = {
          type: "radio",
          name,
          checked: !index,
          onclick: () => marks.show(row.marks),
        };
        return h("label", {}, h("input", radio), h("b", {}, row.figure), row.text);
      });
      element.replaceChildren(...rows, h("small", { class: "kabal-muted" }, ranking.note));
    }
    shown = JSON.stringify(ranking);
    // Each new view brings the hint's marks, in place of those of the move that is chosen.
    if (ranking) element.querySelector<HTMLElement>(":checked")?.click();
  }
  return { element, draw };
}
