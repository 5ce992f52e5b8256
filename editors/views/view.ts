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

/** When a view is drawn again, the focus goes to the button that has the same key. */
export function button(
  key: string,
  className: string,
  children: (Node | string)[],
  action: () => void,
): HTMLButtonElement {
  const created = element("button", className, ...children);
  created.dataset.key = key;
  created.addEventListener("click", action);
  return created;
}

/** Fills `root` with whatever was shown last, between the tools and a note that both stay in sight. */
export function mount<Answer>(
  root: HTMLElement,
  tools: HTMLElement,
  render: (answer: Answer) => Node[],
): View<Answer> & { redraw(): void } {
  const staleness = element("p", "staleness");
  staleness.role = "status";
  const body = element("div", "content");
  root.classList.add("abgram-view");
  root.replaceChildren(element("header", "", tools), body, staleness);
  let shown: Content<Answer> = { note: "" };

  function redraw(): void {
    const focused = body.querySelector<HTMLElement>(":focus")?.dataset.key;
    body.replaceChildren(...("note" in shown ? [note(shown.note)] : render(shown.answer)));
    if (focused === undefined) return;
    const successor = body.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`);
    successor?.focus({ preventScroll: true });
  }

  return {
    redraw,
    show(content) {
      // Drawing the same again would lose the text that the reader has selected.
      if (JSON.stringify(content) === JSON.stringify(shown)) return;
      shown = content;
      redraw();
    },
    setStale(why) {
      staleness.textContent = why;
      root.classList.toggle("stale", why !== null);
    },
  };
}
