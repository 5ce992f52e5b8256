import type { Content, PageMessage } from "../src/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export const host = acquireVsCodeApi();

/** Strings become text nodes, so a word is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

export const note = (text: string): HTMLElement => element("p", "note", text);

/** Adds a part to the page that shows whatever the extension sent last. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- types the messages
export function showContent<Answer>(render: (answer: Answer) => Node[]): void {
  const main = document.body.appendChild(element("main", ""));
  window.addEventListener("message", ({ data }: MessageEvent<Content<Answer>>) => {
    main.replaceChildren(...("note" in data ? [note(data.note)] : render(data.answer)));
  });
  host.postMessage({ kind: "ready" });
}
