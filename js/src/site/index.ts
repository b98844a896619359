/** A page of the site: starts Python, and shows how that goes. */
import { h } from "../dom";
import { sayer } from "../texts";
import type { ToPage } from "./messages";
import { playPage } from "./play";
import { inWorker, overSocket } from "./python";
import { reportPage } from "./report";
import "./site.css";

const main = document.querySelector("main") as HTMLElement;
const say = sayer(JSON.parse(main.dataset.texts ?? "{}"));
const stage = h("p", { role: "status" }, say("loading"));
const bar = h("progress", { "aria-label": say("loading") });
const loading = h("div", { class: "loading" }, stage, bar, h("small", {}, say("first_time")));
const alerts = h("div", { role: "alert" });
const content = h("div");
main.append(alerts, content, loading);

const told = new Set<string>();
function tell(text: string, detail?: string): void {
  if (!told.has(text)) alerts.append(h("p", {}, text, detail && h("small", {}, detail)));
  told.add(text);
}

const { socket } = main.dataset;
const post = socket ? overSocket(socket, receive) : inWorker(receive);
const isReport = main.dataset.page === "report";
const page = isReport ? reportPage(content, post, say) : playPage(content, post);

function receive(message: ToPage): void {
  if (message.kind === "loading") bar.value = message.share;
  if (message.kind === "starting") {
    stage.textContent = say("starting");
    bar.removeAttribute("value");
  }
  if (message.kind === "no_storage" && !isReport) tell(say("no_storage"));
  if (message.kind === "failed") tell(say("failed"), message.text);
  if (message.kind === "stopped") {
    content.remove();
    tell(say("stopped"));
  }
  if (message.kind === "refused") tell(message.text);
  if (["failed", "refused", isReport ? "ready" : "show"].includes(message.kind)) loading.remove();
  page(message);
}
