/** The search tree: a drawing to zoom and pan, beside the table of the selected node. */
import { button } from "../controls";
import { h } from "../dom";
import { openExport } from "../exporting";
import { defineWidget } from "../widget";
import { Camera } from "./camera";
import { createCanvas } from "./canvas";
import { colouring } from "./colours";
import { createDetail, type TreeView } from "./detail";
import { legend } from "./legend";
import { createOrder } from "./order";
import type { Scene } from "./painter";
import { type Drawing, Shape } from "./shape";
import "./tree.css";

export default defineWidget<TreeView>((context) => {
  const { root, model, signal, say, send } = context;
  let view: TreeView = model.get("_view");
  let drawing: Drawing = model.get("_drawing");
  const shape = Shape.of(drawing);
  const colours = (of: Shape) => colouring(of, drawing.labels, model.get("colour_by"));
  const scene: Scene = {
    shape,
    colouring: colours(shape),
    camera: new Camera(),
    shown: shape.count,
  };

  const canvas = createCanvas(context, scene, select);
  const order = createOrder(context, scene, canvas.repaint, select);
  const detail = createDetail(context, (number) => {
    canvas.surface.focus({ preventScroll: true });
    send("select", { node: number });
  });
  const summary = h("span", { class: "kabal-tree-summary" });
  const key = h("div", { class: "kabal-tree-legend" });
  const remarks = h("div", { class: "kabal-tree-remarks" });
  const choice: HTMLSelectElement = h("select", {
    onchange() {
      model.set("colour_by", choice.value || null);
      model.save_changes();
    },
  });

  const save = () => openExport(context, view.formats, `${view.title} ${say("tree.name")}`);
  const exporting = button("export", say("export.title"), save, "download");

  canvas.element.append(remarks);
  root.className = "kabal-panel kabal-tree";
  root.append(
    h(
      "div",
      { class: "kabal-toolbar kabal-tree-toolbar" },
      summary,
      h("label", {}, say("tree.colour_by"), choice),
      h("div", { class: "kabal-toolbar kabal-tools" }, ...canvas.buttons, exporting),
    ),
    h(
      "div",
      { class: "kabal-tree-body" },
      h("div", {}, canvas.element, key, order.element),
      detail.element,
    ),
  );

  /** The ring moves at once, and the table follows when Python has answered. */
  function select(node: number): void {
    ring(node);
    send("select", { node: scene.shape.number(node) });
  }

  function ring(node: number | undefined, twin?: number): void {
    if (node !== undefined && node !== scene.selected) {
      scene.camera.reveal(scene.shape.at(node));
      scene.shown = Math.max(scene.shown, node + 1);
      order.draw();
    }
    scene.selected = node;
    scene.twin = twin;
    canvas.repaint();
  }

  function reshape(): void {
    const isFollowing = scene.shown === scene.shape.count;
    drawing = model.get("_drawing");
    scene.shape = Shape.of(drawing);
    scene.shown = Math.min(isFollowing ? Infinity : scene.shown, scene.shape.count);
    recolour();
  }

  function recolour(): void {
    const names = drawing.labels.map(({ name }) => name);
    const options = new Map([
      ["", say("tree.by_kind")],
      ["order", say("tree.by_order")],
      ...names.map((name) => [name, name] as const),
    ]);
    // Replacing the options would close the list under the hand while the tree grows.
    if (choice.length !== options.size) {
      choice.replaceChildren(...[...options].map(([value, text]) => h("option", { value }, text)));
    }
    choice.value = options.has(model.get("colour_by")) ? model.get("colour_by") : "";
    scene.colouring = colours(scene.shape);
    key.replaceChildren(...legend(say, scene, model.get("_view").is_growing));
    order.draw();
    canvas.repaint();
  }

  for (const [trait, act] of Object.entries({ _drawing: reshape, colour_by: recolour })) {
    model.on(`change:${trait}`, act);
    signal.addEventListener("abort", () => model.off(`change:${trait}`, act));
  }
  recolour();

  return (next) => {
    if (next.is_growing !== view.is_growing) recolour();
    view = next;
    summary.replaceChildren(h("b", {}, view.title), ` · ${view.summary}`);
    remarks.textContent = `${view.how} ${view.left_out}`.trim();
    detail.draw(view);
    const { node, first } = view.selected;
    if (!context.isWaiting()) ring(scene.shape.withNumber(node), scene.shape.withNumber(first));
  };
});
