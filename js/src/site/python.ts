/** The two places where a page's Python may run. Each gives the function that posts to it. */
import type { ToPage, ToPython } from "./messages";

type Post = (message: ToPython) => void;
const RETRY_MS = 1500;

export function inWorker(receive: (message: ToPage) => void): Post {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) => receive({ kind: "failed", text: message });
  worker.onmessage = ({ data }) => receive(data);
  // WebKit keeps a page that is left, with its storage locked, and then no other page can start.
  addEventListener("pagehide", () => worker.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return (message) => worker.postMessage(message);
}

/** Beside JupyterLab. Its other half is kabal_widget/site/hosting.py. */
export function overSocket(address: string, receive: (message: ToPage) => void): Post {
  const socket = new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws"));
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  let hasAnswered = false;
  socket.onmessage = ({ data }) => {
    hasAnswered = true;
    receive(JSON.parse(data));
  };
  socket.onclose = () => {
    receive(hasAnswered ? { kind: "stopped" } : { kind: "failed", text: "" });
    if (hasAnswered) reloadWhenServed();
  };
  return (message) => opened.then(() => socket.send(JSON.stringify(message)));
}

function reloadWhenServed(): void {
  setTimeout(() => fetch(location.href).then(() => location.reload(), reloadWhenServed), RETRY_MS);
}
