/** A page of the site: starts Python, and shows how that goes. */
import { h } from "../dom";
import { sayer } from "../texts";
import { Loading } from "./loading";
import type { ToPage } from "./messages";
import { playPage } from "./play";
import { inWorker, overSocket } from "./python";
import { reportPage } from "./report";
import "./site.css";

const main = document.querySelector("main") as HTMLElement;
const say = sayer(JSON.parse(main.dataset.texts ?? "{}"));
const { socket, previews } = main.dataset;
const loading = new Loading(say, socket ? "starting" : "downloading");
if (previews) loading.showPreview(JSON.parse(previews));
const alerts = h("div", { role: "alert" });
const content = h("div");
main.append(alerts, content, loading.el);

const told = new Set<string>();
function tell(text: string, detail?: string): void {
  if (!told.has(text)) alerts.append(h("p", {}, text, detail && h("small", {}, detail)));
  told.add(text);
}

const post = socket ? overSocket(socket, receive) : inWorker(receive);
const isReport = main.dataset.page === "report";
const page = isReport ? reportPage(content, post, say) : playPage(content, post);

function receive(message: ToPage): void {
  if (message.kind === "loading") loading.show(message.stage, message.share);
  if (message.kind === "no_storage" && !isReport) tell(say("no_storage"));
  if (message.kind === "failed") tell(say("failed"), message.text);
  if (message.kind === "stopped") {
    content.remove();
    tell(say("stopped"));
  }
  if (message.kind === "refused") tell(message.text);
  if (["failed", "refused", isReport ? "ready" : "show"].includes(message.kind))
    loading.el.remove();
  page(message);
}
