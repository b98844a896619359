/**
 * Keeps a widget's still up to date in a notebook that was opened after the cell ran, as after a
 * reload. JupyterLab itself updates only the outputs of cells that it has run on this page.
 * Python's half is kabal_widget/widgets/saved_still.py.
 */
import type { AnyModel } from "@anywidget/types";

interface Output {
  data: Record<string, unknown>;
  metadata: { kabal_still?: string };
}
type Listener = (sender: unknown, message: { content: Partial<Output> }) => void;

/** The parts of JupyterLab's document context that are used here. */
interface Notebook {
  sessionContext: { iopubMessage: Record<"connect" | "disconnect", (listener: Listener) => void> };
  model: {
    cells: Iterable<{
      outputs?: {
        length: number;
        get(index: number): Output;
        set(index: number, to: object): void;
      };
    }>;
  };
}

export function adoptStill(model: AnyModel, signal: AbortSignal): void {
  const id: string = model.get("_still_id");
  const notebook = (model.widget_manager as { context?: Notebook } | undefined)?.context;
  if (!id || !notebook) return;

  const listener: Listener = (_, { content: { data, metadata } }) => {
    if (metadata?.kabal_still !== id) return;
    for (const { outputs } of notebook.model.cells) {
      for (let index = 0; outputs && index < outputs.length; index++) {
        const old = outputs.get(index);
        if (old.metadata.kabal_still === id && old.data["text/html"] !== data?.["text/html"])
          outputs.set(index, { output_type: "display_data", data, metadata });
      }
    }
  };
  const { iopubMessage } = notebook.sessionContext;
  iopubMessage.connect(listener);
  signal.addEventListener("abort", () => iopubMessage.disconnect(listener));
  model.send({ intent: "still" });
}

/** Whether the widget was restored from a notebook's file, with no kernel behind it. */
export function isDead(model: AnyModel): boolean {
  return model.get("layout")?.comm_live === false;
}
