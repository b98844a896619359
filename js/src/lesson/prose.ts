/** An author's text as elements. Nothing in it becomes markup. */
import { corner } from "../corner";
import { h } from "../dom";
import type { Block, Span } from "./view";

export function prose(blocks: Block[]): HTMLElement[] {
  const elements: HTMLElement[] = [];
  for (const block of blocks) {
    if (!block.item) elements.push(h("p", {}, ...inline([block])));
    else {
      if (elements.at(-1)?.tagName !== "UL") elements.push(h("ul"));
      elements.at(-1)?.append(h("li", {}, ...inline([block])));
    }
  }
  return elements;
}

export function inline(blocks: Block[]): (Node | string)[] {
  return blocks.flatMap(({ spans }, index) => [...(index ? [" "] : []), ...spans.map(styled)]);
}

function styled({ text, style, card }: Span): Node | string {
  const content = card ? chip(card, text) : text;
  return style === "plain" ? content : h(style, {}, content);
}

function chip(card: string, name: string): HTMLElement {
  const attributes = { role: "img", "aria-label": name, title: name, "data-suit": card[1] };
  return h("span", { class: "kabal-corner", ...attributes }, corner(card));
}
