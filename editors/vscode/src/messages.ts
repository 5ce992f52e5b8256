// What the extension and the pages in webview/ say to each other.
import type { Location, Selection } from "../../views/protocol";
import type { Content } from "../../views/view";

export type ExtensionMessage<Answer> = { content: Content<Answer> } | { stale: string | null };

export type PageMessage =
  | { kind: "ready" }
  | { kind: "turn"; by: number }
  | { kind: "search"; selection: Selection }
  | { kind: "jump"; location: Location };
