import { type LexiconHost, mountLexicon } from "../../views/lexicon";
import type { Selection } from "../../views/protocol";
import { connect, extension, root } from "./page";

const host: LexiconHost = {
  select(selection) {
    // A hidden view loses its page, but not its state.
    extension.setState(selection);
    extension.postMessage({ kind: "search", selection });
  },
  jump(location) {
    extension.postMessage({ kind: "jump", location });
  },
};
connect(mountLexicon(root, host, extension.getState() as Selection | undefined));

window.addEventListener("focus", () => {
  if (document.activeElement !== document.body) return;
  root.querySelector("input")?.focus({ preventScroll: true });
});
