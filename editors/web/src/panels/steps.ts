// RG step by step: the handout of `abgram learn --steps`.
import type { Engine } from "../engine/engine";
import { Refusal } from "../engine/thread";
import { element, prose } from "../ui/dom";
import { refresher } from "./panel";

const STYLE = `
h1 { display: none; }
h2 { margin: 1.2rem 0 0; font-size: 1rem; }
code, var { font: 0.95em var(--code-font); }
p { margin: 0.5rem 0; }`;

export function stepsPanel(root: HTMLElement, engine: Engine) {
  // The handout's styles must reach nothing else.
  const shadow = root.attachShadow({ mode: "open" });
  const refresh = refresher(root, async () => {
    try {
      const handout = await engine.ask({ kind: "write", product: "stepsHtml" });
      if (!handout) return;
      const page = new DOMParser().parseFromString(handout.text, "text/html");
      const styles = [...page.querySelectorAll("style"), element("style", "", STYLE)];
      shadow.replaceChildren(...styles, ...page.body.children);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shadow.replaceChildren(
        element("p", "", ...prose([`There are no steps to show: ${error.message}.`])),
      );
    }
  });
  const clear = () => {
    shadow.replaceChildren();
  };
  return { refresh, clear };
}
