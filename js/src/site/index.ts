/** A page of the site: starts Python in a worker, and shows how that goes. */
import { h } from "../dom";
import { sayer } from "../texts";
import type { ToPage, ToPython } from "./messages";
import { playPage } from "./play";
import { reportPage } from "./report";
import "./site.css";

const main = document.querySelector("main") as HTMLElement;
const say = sayer(JSON.parse(main.dataset.texts ?? "{}"));
const stage = h("p", { role: "status" }, say("loading"));
const bar = h("progress", { value: 0, "aria-label": say("loading") });
const loading = h("div", { class: "loading" }, stage, bar, h("small", {}, say("first_time")));
const alerts = h("div", { role: "alert" });
const content = h("div");
main.append(alerts, content, loading);

const told = new Set<string>();
function tell(text: string, detail?: string): void {
  if (!told.has(text)) alerts.append(h("p", {}, text, detail && h("small", {}, detail)));
  told.add(text);
}

function fail(detail: string): void {
  loading.remove();
  tell(say("failed"), detail);
}

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const post = (message: ToPython) => worker.postMessage(message);
const isReport = main.dataset.page === "report";
const page = isReport ? reportPage(content, post, say) : playPage(content, post);

worker.onerror = (event) => fail(event.message);
worker.onmessage = ({ data: message }: MessageEvent<ToPage>) => {
  if (message.kind === "loading") bar.value = message.share;
  if (message.kind === "starting") {
    stage.textContent = say("starting");
    bar.removeAttribute("value");
  }
  if (message.kind === "no_storage" && !isReport) tell(say("no_storage"));
  if (message.kind === "failed") fail(message.text);
  if (message.kind === "refused") tell(message.text);
  if (["refused", isReport ? "ready" : "show"].includes(message.kind)) loading.remove();
  page(message);
};
