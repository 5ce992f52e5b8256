// What the views have in common.

/** A view shows an answer, or a note on why there is none. */
export type Content<Answer> = { answer: Answer } | { note: string };

export interface View<Answer> {
  show(content: Content<Answer>): void;
  /** Says why what is shown may be out of date, or with `null` that it is not. */
  setStale(why: string | null): void;
}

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

/** Fills `root` with a header that stays in sight, and below it whatever was shown last. */
export function mount<Answer>(
  root: HTMLElement,
  tools: HTMLElement,
  render: (answer: Answer) => Node[],
): View<Answer> {
  const staleness = element("p", "staleness");
  staleness.role = "status";
  const body = element("div", "content");
  root.classList.add("abgram-view");
  root.replaceChildren(element("header", "", tools, staleness), body);
  let shown = "";
  return {
    show(content) {
      // Drawing the same again would lose the focus and the selection.
      const written = JSON.stringify(content);
      if (written === shown) return;
      shown = written;
      body.replaceChildren(...("note" in content ? [note(content.note)] : render(content.answer)));
    },
    setStale(why) {
      staleness.textContent = why;
      root.classList.toggle("stale", why !== null);
    },
  };
}
