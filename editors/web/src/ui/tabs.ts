// Tabs as in the ARIA Authoring Practices: each names its panel by `aria-controls`.
import { part } from "./dom";

export class Tabs {
  readonly #tabs: HTMLButtonElement[];

  constructor(list: HTMLElement) {
    this.#tabs = [...list.querySelectorAll("button")];
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => {
        this.select(tab);
      });
      tab.addEventListener("keydown", ({ key }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const shown = this.#tabs.filter((other) => other.checkVisibility());
        const next = shown.at((shown.indexOf(tab) + (key === "ArrowLeft" ? -1 : 1)) % shown.length);
        next?.focus();
        next?.click();
      });
    }
  }

  select(chosen: HTMLButtonElement): void {
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      const panel = part("section", tab.getAttribute("aria-controls") ?? "");
      panel.classList.toggle("selected", tab === chosen);
    }
  }
}
