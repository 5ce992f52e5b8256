import { element } from "../../../views/view";
import type { Prose } from "../engine/protocol";

export { element };

/** An element of index.html. */
export function part<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  id: string,
): HTMLElementTagNameMap[Tag] {
  const found = document.querySelector<HTMLElementTagNameMap[Tag]>(`${tag}#${id}`);
  if (!found) throw new Error(`the page has no ${tag}#${id}`);
  return found;
}

export function button(
  className: string,
  children: (Node | string)[],
  action: () => unknown,
): HTMLButtonElement {
  const created = element("button", className, ...children);
  created.addEventListener("click", action);
  return created;
}

/** The library's own words may have code too, between backticks. */
export function prose(parts: Prose): (Node | string)[] {
  return parts
    .flatMap((text, index) => (index % 2 === 0 ? text.split(/`([^`]+)`/) : [text]))
    .map((text, index) => (index % 2 === 0 ? text : element("code", "", text)));
}

/** The library's messages start in lower case, and end without a stop. */
export function sentence(message: string): string {
  const stop = /[.?]$/.test(message) ? "" : ".";
  return message.charAt(0).toUpperCase() + message.slice(1) + stop;
}

/** Calls `action` once the calls of the result have paused for this long. */
export function afterPause(milliseconds: number, action: () => unknown): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, milliseconds);
  };
}
