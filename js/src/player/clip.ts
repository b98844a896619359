/** What the Export dialog asks about a GIF: its first and last move, and its caption. */
import { h } from "../dom";
import type { Options } from "../exporting";
import type { Say } from "../texts";

export function clipOptions(say: Say, last: number, title: string): Options {
  const move = (value: number) => h("input", { type: "number", min: 0, max: last, value });
  const inputs = {
    start: move(0),
    end: move(last),
    caption: h("input", { type: "text", value: title }),
  };
  const labels = Object.entries(inputs).map(([name, input]) =>
    h("label", {}, say(`export.${name}`), input),
  );
  const whole = ({ value }: HTMLInputElement, unset: number) =>
    value ? Math.round(+value) : unset;
  return {
    element: h("div", { class: "kabal-clip" }, ...labels),
    fields: () => ({
      start: whole(inputs.start, 0),
      end: whole(inputs.end, last),
      caption: inputs.caption.value,
    }),
  };
}
