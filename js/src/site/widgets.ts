/** Shows widgets as anywidget would in a notebook. */
import type { RenderProps } from "@anywidget/types";
import { h } from "../dom";
import { PlainModel } from "../model";
import type { ToPython } from "./messages";

type Module = { default: { render(props: RenderProps): void } };

export class Widgets {
  private readonly models = new Map<string, PlainModel>();
  /** By their code, which all widgets of a kind share. */
  private readonly modules = new Map<string, Promise<Module>>();

  constructor(private readonly post: (message: ToPython) => void) {}

  update(id: string, state: Record<string, unknown>): void {
    const model = this.models.get(id);
    if (model) model.update(state);
    else
      this.models.set(id, new PlainModel(state, (data) => this.post({ kind: "widget", id, data })));
  }

  close(id: string): void {
    this.models.delete(id);
  }

  /** As in anywidget's `Host`. A widget that has been closed meanwhile draws nothing. */
  async getWidget(reference: string) {
    const model = this.models.get(reference.replace("anywidget:", ""));
    const module = model && (await this.moduleOf(model));
    return {
      render: ({ el, signal }: { el: HTMLElement; signal: AbortSignal }) => {
        const props = { model: model?.seenUntil(signal), el, signal, host: this };
        module?.default.render(props as unknown as RenderProps);
      },
    };
  }

  private moduleOf(model: PlainModel): Promise<Module> {
    const code = model.get("_esm") as string;
    if (!this.modules.has(code)) {
      document.head.append(h("style", {}, model.get("_css") as string));
      const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
      this.modules.set(code, import(address));
    }
    return this.modules.get(code) as Promise<Module>;
  }
}
