import type { Derivation } from "../src/protocol";
import { element, showContent } from "./page";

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

/** The server puts words and types between backticks. */
function prose(className: string, text: string): HTMLElement {
  return element("p", className, text);
}

showContent(({ title, svg, reason }: Derivation) => [
  prose("note", title),
  ...(svg === null ? [] : [picture(svg)]),
  ...(reason === null ? [] : [prose("reason", reason)]),
]);
