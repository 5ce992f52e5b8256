import type { Derivation } from "../src/protocol";
import { element, note, showContent } from "./page";

/** A picture shrinks to fit the view only while it stays legible, and then scrolls. */
const SMALLEST_SCALE = 0.7;

function picture(source: string): HTMLElement {
  // Not an <img>, inside which `currentColor` would not follow the theme.
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const figure = element("figure", "", svg);
  if (svg instanceof SVGSVGElement) {
    svg.style.minWidth = `${svg.width.baseVal.value * SMALLEST_SCALE}px`;
  }
  return figure;
}

/** The server puts words and types between backticks, which is ambiguous if a word holds one. */
function explanation(words: string, reason: string): HTMLElement {
  const parts = reason.split("`");
  if (words.includes("`") || parts.length % 2 === 0) return element("p", "reason", reason);
  const marked = parts.map((part, index) => (index % 2 === 0 ? part : element("code", "", part)));
  return element("p", "reason", ...marked);
}

showContent(({ title, svg, reason }: Derivation) =>
  svg === null ? [note(title), explanation(title, reason ?? "")] : [picture(svg)],
);
