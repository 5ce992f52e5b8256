import type { Derivation } from "./protocol";
import { button, element, mount, note, type View } from "./view";

/** A factor, or the whole width, or that only as long as the picture stays legible. */
export type Scale = number | "fit" | "legible";

export interface DerivationHost {
  /** Asks for the next reading (1) or the previous one (-1), and from the last for the first. */
  turn(by: number): void;
  /** Is told the scale that the reader chooses, which restores the view. */
  keep?(scale: Scale): void;
}

/** Unless told otherwise, a picture shrinks to fit the view only while it stays legible, and then scrolls. */
const SMALLEST_SCALE = 0.7;
const ZOOM = { step: 1.25, least: 0.05, most: 4 };

function tool(text: string, title: string, action: () => void): HTMLButtonElement {
  const created = button(title, "tool", [text], action);
  created.title = title;
  created.ariaLabel = title;
  return created;
}

/** The server puts words and types between backticks, which is ambiguous if a word holds one. */
function explanation(words: string, reason: string): HTMLElement {
  const parts = reason.split("`");
  if (words.includes("`") || parts.length % 2 === 0) return element("p", "reason", reason);
  const marked = parts.map((part, index) => (index % 2 === 0 ? part : element("code", "", part)));
  return element("p", "reason", ...marked);
}

export function mountDerivation(
  root: HTMLElement,
  host: DerivationHost,
  restored: Scale = "legible",
): View<Derivation> {
  /** The reader's choice, which holds from one picture to the next. */
  let scale = restored;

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

  function setScale(wanted: Scale): void {
    scale = wanted;
    host.keep?.(scale);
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
    tool("‹", "Previous reading", turn(-1)),
    label,
    tool("›", "Next reading", turn(1)),
  );
  const fit = tool("Fit", "Fit the width", () => {
    setScale(scale === "fit" ? "legible" : "fit");
  });
  const tools = element(
    "div",
    "tools",
    readings,
    tool("−", "Zoom out", () => {
      zoom(1 / ZOOM.step);
    }),
    tool("+", "Zoom in", () => {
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
    if (answer.failure === null) return [figure];
    const failure = explanation(answer.title, answer.failure);
    failure.classList.add("failure");
    return [failure, figure];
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
