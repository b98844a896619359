/** What the signs and the colours mean. */
import { h } from "../dom";
import type { Say } from "../texts";
import type { Colouring } from "./colours";
import { figure } from "./figure";
import { type Scene, traceSign } from "./painter";
import { DEAD_END, EXPANDED, KINDS, OPEN, REPEAT, WINNING } from "./shape";

const SIGN_PX = 28;

/** Without expansions, it isn't known whether a leaf is on the open list. */
export function kindName(say: Say, { steps }: Scene, kind: number): string {
  return say(`tree.kind.${kind === OPEN && !steps.hasOpenList ? "frontier" : KINDS[kind]}`);
}

export function createLegend(say: Say, scene: Scene) {
  const [kinds, colours] = [h("div"), h("div", { class: "kabal-tree-colours" })];
  const counts = KINDS.slice(0, WINNING).map(() => h("b"));

  /** Call when the colours have changed. */
  function recolour(): void {
    const { palette, shades } = scene.colouring;
    kinds.replaceChildren(
      ...[EXPANDED, OPEN, REPEAT, DEAD_END, WINNING].map((kind) => {
        const mark = sign(kind, shades ? undefined : palette[kind]);
        return h("span", {}, mark, `${kindName(say, scene, kind)} `, counts[kind]);
      }),
    );
    colours.replaceChildren(...scale(say, scene.colouring));
  }

  function draw(isGrowing: boolean): void {
    const isWhole = scene.steps.hasOpenList;
    counts.forEach((element, kind) => {
      const count = figure(say, scene.moment.counts[kind] as number);
      const isUnknown = kind === DEAD_END && isGrowing && !isWhole;
      element.textContent = isUnknown ? "…" : kind === EXPANDED && !isWhole ? `${count}+` : count;
    });
  }
  return { element: h("div", { class: "kabal-tree-legend" }, kinds, colours), recolour, draw };
}

function scale(say: Say, { palette, texts = [], range }: Colouring): HTMLElement[] {
  const colours = texts.map((text, index) =>
    h("span", {}, sign(EXPANDED, palette[index]), h("span", {}, text ?? say("tree.other"))),
  );
  if (range) {
    const ramp = h("i", { style: `background:linear-gradient(90deg,${range.ramp})` });
    colours.push(h("span", {}, figure(say, range.low), ramp, figure(say, range.high)));
  }
  return colours;
}

function sign(kind: number, colour = "#dfe6ec"): HTMLElement {
  const canvas = h("canvas", { width: SIGN_PX, height: SIGN_PX });
  const [pen, path] = [canvas.getContext("2d") as CanvasRenderingContext2D, new Path2D()];
  traceSign(path, kind, SIGN_PX / 2, SIGN_PX / 2, SIGN_PX * 0.36);
  pen.fillStyle = colour;
  pen.fill(path);
  return canvas;
}
