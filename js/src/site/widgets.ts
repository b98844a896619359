/** Shows widgets as anywidget would in a notebook. */
import type { RenderProps } from "@anywidget/types";
import { PlainModel } from "../model";
import type { File64, ToPython } from "./messages";

type Module = { default: { render(props: RenderProps): void } };

export class Widgets {
  private readonly models = new Map<string, PlainModel>();
  /** By their code, which all widgets of a kind share. */
  private readonly modules = new Map<string, Promise<Module>>();

  constructor(private readonly post: (message: ToPython) => void) {}

  update(id: string, state: Record<string, unknown>, files: File64[]): void {
    for (const [path, base64] of files) {
      const holder = path.slice(0, -1).reduce((outer, key) => outer[key] as typeof state, state);
      holder[path.at(-1) as string] = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    }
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
      const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
      this.modules.set(code, import(address));
    }
    return this.modules.get(code) as Promise<Module>;
  }
}
