// Menus for the pointer and the keyboard.
import { button, element } from "./dom";

export interface Item {
  label: string;
  detail?: string;
  run: () => unknown;
}

/** A string is a heading. */
export type Entry = Item | string;

/** Where a menu opens, in the window. */
interface Anchor {
  left: number;
  top: number;
  bottom: number;
}

const MARGIN = 8;

export class Menu {
  readonly #element = document.body.appendChild(element("div", "menu"));
  /** What had the focus before. */
  #opener: Element | null = null;
  #opening = new AbortController();

  constructor(label: string) {
    const menu = this.#element;
    menu.popover = "auto";
    menu.role = "menu";
    menu.ariaLabel = label;
    menu.tabIndex = -1;
    menu.addEventListener("keydown", (event) => {
      this.#onKey(event);
    });
    menu.addEventListener("beforetoggle", ({ newState }) => {
      if (newState === "closed") this.#opening.abort();
    });
  }

  /** Has a button open the menu, and close it. */
  attach(opener: HTMLButtonElement, entries: () => Entry[] | Promise<Entry[]>): void {
    opener.ariaHasPopup = "menu";
    opener.popoverTargetElement = this.#element;
    opener.addEventListener("click", (event) => {
      if (this.#element.matches(":popover-open")) return;
      event.preventDefault();
      void this.open(opener.getBoundingClientRect(), entries);
    });
  }

  /** The signal is aborted when the menu closes. */
  async open(
    anchor: Anchor,
    entries: (signal: AbortSignal) => Entry[] | Promise<Entry[]>,
  ): Promise<void> {
    this.#opener = document.activeElement;
    this.#opening = new AbortController();
    const { signal } = this.#opening;
    this.#element.showPopover();
    this.#fill(anchor, ["One moment…"]);
    const found = await entries(signal);
    if (!signal.aborted) this.#fill(anchor, found);
  }

  #fill(anchor: Anchor, entries: Entry[]): void {
    const menu = this.#element;
    menu.replaceChildren(...entries.map((entry) => this.#draw(entry)));
    const [above, below] = [anchor.top - 2 * MARGIN, innerHeight - anchor.bottom - 2 * MARGIN];
    const isBelow = menu.scrollHeight <= below || below >= above;
    menu.style.maxHeight = `${isBelow ? below : above}px`;
    menu.style.top = `${isBelow ? anchor.bottom + 4 : anchor.top - 4 - menu.offsetHeight}px`;
    const left = Math.min(anchor.left, innerWidth - MARGIN - menu.offsetWidth);
    menu.style.left = `${Math.max(MARGIN, left)}px`;
    (menu.querySelector("button") ?? menu).focus();
  }

  #draw(entry: Entry): HTMLElement {
    if (typeof entry === "string") return element("p", "", entry);
    const item = button("", [element("span", "label", entry.label)], () => {
      this.#close();
      entry.run();
    });
    if (entry.detail) {
      const detail = item.appendChild(element("span", "detail", entry.detail));
      // A long one is cut short.
      detail.title = entry.detail;
    }
    item.role = "menuitem";
    item.addEventListener("pointermove", () => {
      item.focus({ preventScroll: true });
    });
    return item;
  }

  #close(): void {
    this.#element.hidePopover();
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  #onKey(event: KeyboardEvent): void {
    const items = [...this.#element.querySelectorAll("button")];
    const index = items.findIndex((item) => item === document.activeElement);
    const moves: Record<string, number | undefined> = {
      ArrowDown: (index + 1) % items.length,
      ArrowUp: index - 1,
      Home: 0,
      End: -1,
    };
    const next = moves[event.key];
    if (next !== undefined) items.at(next)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") this.#close();
    else return;
    event.preventDefault();
  }
}
