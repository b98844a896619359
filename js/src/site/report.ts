/** The page on which a teacher drops the files that pupils have handed in. */
import { download, h } from "../dom";
import type { Say } from "../texts";
import type { ToPage, ToPython } from "./messages";

/** More than Python takes, so that it can say why; less than would fill the memory. */
const MOST_BYTES = 5_000_001;

export function reportPage(el: HTMLElement, post: (message: ToPython) => void, say: Say) {
  const files: [string, string][] = [];
  let csv = "";

  async function add(chosen: File[]): Promise<void> {
    for (const file of chosen) files.push([file.name, await inBase64(file.slice(0, MOST_BYTES))]);
    post({ kind: "report", files, language: document.documentElement.lang });
  }

  const onchange = () => add([...(picker.files ?? [])]).then(() => picker.form?.reset());
  const picker: HTMLInputElement = h("input", { type: "file", multiple: true, onchange });
  const zone = h(
    "form",
    { class: "drop" },
    h("p", {}, `${say("drop")} `, h("label", {}, say("choose"), picker)),
    h("small", {}, say("private")),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
    });
    add((await Promise.all(items)).flat());
  });

  const tool = (name: string, onclick: () => void) => h("button", { onclick }, say(name));
  const tools = h(
    "div",
    { class: "tools", hidden: true },
    // Without the mark at the start, Excel garbles æ, ø and å.
    tool("csv", () => download(`\ufeff${csv}`, say("report"), "csv")),
    tool("print", () => print()),
    tool("clear", () => {
      files.length = 0;
      report.replaceChildren();
      tools.hidden = true;
    }),
  );
  const report = h("div", { "aria-live": "polite" });
  el.append(h("h1", {}, say("report")), zone, tools, report);

  return (message: ToPage) => {
    if (message.kind !== "report") return;
    report.innerHTML = message.html; // Python has escaped all that came from a file
    tools.hidden = false;
    csv = message.csv;
  };
}

function inBase64(content: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(content);
  return new Promise((take) => {
    reader.onloadend = () => take(`${reader.result}`.split(",")[1] ?? "");
  });
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((take) => (entry as FileSystemFileEntry).file(take))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((take) => reader.readEntries(take));
    if (!batch.length) return found;
    for (const each of batch) found.push(...(await filesIn(each)));
  }
}
