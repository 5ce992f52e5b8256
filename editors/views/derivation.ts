import type { Derivation } from "./protocol";
import { element, mount, note, type View } from "./view";

export interface DerivationHost {
  /** Asks for the next reading (1) or the previous one (-1), and from the last for the first. */
  turn(by: number): void;
}

/** Unless told otherwise, a picture shrinks to fit the view only while it stays legible, and then scrolls. */
const SMALLEST_SCALE = 0.7;
const ZOOM = { step: 1.25, least: 0.05, most: 4 };

function button(text: string, title: string, action: () => void): HTMLButtonElement {
  const created = element("button", "tool", text);
  created.title = title;
  created.ariaLabel = title;
  created.addEventListener("click", action);
  return created;
}

/** The server puts words and types between backticks, which is ambiguous if a word holds one. */
function explanation(words: string, reason: string): HTMLElement {
  const parts = reason.split("`");
  if (words.includes("`") || parts.length % 2 === 0) return element("p", "reason", reason);
  const marked = parts.map((part, index) => (index % 2 === 0 ? part : element("code", "", part)));
  return element("p", "reason", ...marked);
}

export function mountDerivation(root: HTMLElement, host: DerivationHost): View<Derivation> {
  /** The reader's choice, which holds from one picture to the next. */
  let scale: number | "fit" | "legible" = "legible";

  const figure = element("figure", "");

  /** Sizes the picture, and scrolls to the cursor's word. */
  function layOut(): void {
    const svg = figure.querySelector("svg");
    if (!svg) return;
    const { width } = svg.viewBox.baseVal;
    const fitting = Math.min(1, figure.clientWidth / width);
    const chosen = { fit: fitting, legible: Math.max(fitting, SMALLEST_SCALE) };
    svg.style.width = `${width * (typeof scale === "number" ? scale : chosen[scale])}px`;
    fit.ariaPressed = String(scale === "fit");
    const word = svg.querySelector(".current")?.getBoundingClientRect();
    if (!word) return;
    const frame = figure.getBoundingClientRect();
    figure.scrollLeft += (word.left + word.right - frame.left - frame.right) / 2;
  }

  function setScale(wanted: typeof scale): void {
    scale = wanted;
    layOut();
  }

  function zoom(factor: number): void {
    const svg = figure.querySelector("svg");
    if (!svg) return;
    const present = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
    setScale(Math.min(ZOOM.most, Math.max(ZOOM.least, present * factor)));
  }

  const turn = (by: number) => () => {
    host.turn(by);
  };

  // The tools are made once, so that one keeps the focus when it brings a new picture.
  const label = element("span", "note");
  const readings = element(
    "span",
    "readings",
    button("‹", "Previous reading", turn(-1)),
    label,
    button("›", "Next reading", turn(1)),
  );
  const fit = button("Fit", "Fit the width", () => {
    setScale(scale === "fit" ? "legible" : "fit");
  });
  const tools = element(
    "div",
    "tools",
    readings,
    button("−", "Zoom out", () => {
      zoom(1 / ZOOM.step);
    }),
    button("+", "Zoom in", () => {
      zoom(ZOOM.step);
    }),
    fit,
  );
  label.ariaLive = "polite";
  tools.hidden = true;

  function render(answer: Derivation): Node[] {
    if (answer.svg === null)
      return [note(answer.title), explanation(answer.title, answer.reason ?? "")];
    // Not an <img>, inside which `currentColor` would not follow the theme.
    const svg = new DOMParser().parseFromString(answer.svg, "image/svg+xml").documentElement;
    if (answer.word)
      svg.querySelector(`[data-word="${answer.word.index}"]`)?.classList.add("current");
    figure.replaceChildren(svg);
    label.textContent = answer.label;
    readings.hidden = answer.label === null;
    return [figure];
  }

  const view = mount(root, tools, render);
  new ResizeObserver(layOut).observe(root);
  return {
    ...view,
    show(content) {
      view.show(content);
      tools.hidden = !figure.isConnected;
      layOut();
    },
  };
}
