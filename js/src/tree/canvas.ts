/** The drawing on the page: it keeps the scene, and paints it once for each change. */
import { button, enable } from "../controls";
import { h, uniqueId } from "../dom";
import { onKeys } from "../keys";
import type { Context } from "../widget";
import { onGestures } from "./gestures";
import { paint, type Scene } from "./painter";
import { WINNING } from "./shape";

const REACH_PX = 20;
const ZOOM_STEP = 2;

export function createCanvas(
  { say, signal }: Context,
  scene: Scene,
  select: (node: number) => void,
) {
  const { camera } = scene;
  const help = h("span", { id: uniqueId(), hidden: true }, say("tree.keys"));
  const canvas = h("canvas");
  const surface = h(
    "div",
    {
      class: "kabal-tree-surface",
      role: "application",
      tabindex: 0,
      title: say("tree.help"),
      "aria-label": say("tree.name"),
      "aria-describedby": help.id,
    },
    canvas,
  );
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;

  // As last observed. A change of theme hides the notebook for a moment that no observer sees.
  let size = { width: 0, height: 0 };
  let request = 0;
  function repaint(): void {
    camera.frame(scene.shape, size.width, size.height);
    enable(zoomIn, camera.zoom < camera.fullZoom);
    for (const each of [zoomOut, fit]) enable(each, camera.zoom > 1);
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      const { width, height } = size;
      canvas.width = width * devicePixelRatio;
      canvas.height = height * devicePixelRatio;
      pen.scale(devicePixelRatio, devicePixelRatio);
      paint(pen, width, height, scene);
    });
  }
  const observer = new ResizeObserver(() => {
    size = { width: surface.clientWidth, height: surface.clientHeight };
    repaint();
  });
  observer.observe(surface);
  signal.addEventListener("abort", () => observer.disconnect());

  function zoom(factor: number, at: [number, number]): void {
    camera.zoomBy(factor, at);
    repaint();
  }

  /** About the selected node, if it is in sight. */
  const zoomer = (factor: number) => () => {
    const { width, height } = size;
    const place = scene.shape.at(scene.selected ?? 0);
    const [x, y] = camera.toScreen(place);
    const isInSight = x >= 0 && x <= width && y >= 0 && y <= height;
    zoom(factor, [width / 2, height / 2]);
    if (isInSight) camera.centre(place);
  };
  const [closer, further, whole] = [zoomer(ZOOM_STEP), zoomer(1 / ZOOM_STEP), zoomer(0)];
  const zoomIn = button("zoom_in", say("tree.button.zoom_in"), closer, "plus");
  const zoomOut = button("zoom_out", say("tree.button.zoom_out"), further, { path: "M5 12h14" });
  const fit = button("fit", say("tree.button.fit"), whole, {
    path: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  });

  onGestures(surface, {
    zoom,
    pan(dx, dy) {
      camera.pan(dx, dy);
      repaint();
    },
    pick([x, y]) {
      const { shape, moment } = scene;
      const node = shape.least(moment.shown, (each) => {
        const [across, down] = camera.toScreen(shape.at(each));
        const distance = Math.hypot(across - x, down - y);
        return distance < REACH_PX ? distance : Infinity;
      });
      if (node !== undefined) select(node);
    },
  });

  const walk = (to: (from: number) => number | undefined) => () => {
    const node = to(scene.selected ?? 0) ?? -1;
    if (node >= 0) select(node);
  };
  onKeys(surface, {
    ArrowUp: walk((from) => scene.shape.parent(from)),
    ArrowDown: walk((from) => scene.shape.child(from, scene.moment.kinds)),
    ArrowLeft: walk((from) => scene.shape.neighbour(from, -1)),
    ArrowRight: walk((from) => scene.shape.neighbour(from, 1)),
    Home: walk(() => 0),
    End: walk(() => scene.steps.at(scene.steps.last).kinds.lastIndexOf(WINNING)),
    "+": closer,
    "=": closer,
    "-": further,
    "0": whole,
    " ": () => {}, // which would scroll the notebook
  });

  const element = h("div", { class: "kabal-tree-drawing" }, surface, help);
  return { element, surface, buttons: [zoomOut, zoomIn, fit], repaint };
}
