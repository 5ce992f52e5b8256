// Joins a view of editors/views to the extension.
import type { View } from "../../views/view";
import type { ExtensionMessage, PageMessage } from "../src/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export const extension = acquireVsCodeApi();

export const root = document.body.appendChild(document.createElement("main"));

/** Shows whatever the extension sent last. */
export function connect<Answer>(view: View<Answer>): void {
  window.addEventListener("message", ({ data }: MessageEvent<ExtensionMessage<Answer>>) => {
    if ("content" in data) view.show(data.content);
    else view.setStale(data.stale);
  });
  extension.postMessage({ kind: "ready" });
}
