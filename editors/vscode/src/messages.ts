// What the extension and the pages in webview/ say to each other.
import type { Entry, Selection } from "./protocol";

/** A page shows the server's answer, or a note on why there is none. */
export type Content<Answer> = { answer: Answer } | { note: string };

export type PageMessage =
  | { kind: "ready" }
  | { kind: "turn"; by: number }
  | { kind: "search"; selection: Selection }
  | { kind: "jump"; location: Entry["location"] };
