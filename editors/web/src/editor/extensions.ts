// How the editor looks and what its keys do.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewlineKeepIndent,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  type KeyBinding,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import type { Engine } from "../engine/engine";
import type { Actions } from "./actions";
import { completion } from "./completion";
import { diagnostics } from "./diagnostics";
import { closeHover, type Hovers } from "./hover";
import { marks } from "./marks";

const LANGUAGE = {
  commentTokens: { line: "#" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
};

const MARGIN = 4;

function tooltipSpace() {
  const { clientWidth, clientHeight } = document.documentElement;
  return { left: MARGIN, top: MARGIN, right: clientWidth - MARGIN, bottom: clientHeight - MARGIN };
}

function binding(key: string, action: (view: EditorView) => unknown): KeyBinding {
  const run = (view: EditorView) => {
    action(view);
    return true;
  };
  return { key, run };
}

/** Tab is not bound, so that it leaves the editor. */
function keys(hovers: Hovers, actions: Actions): KeyBinding[] {
  return [
    binding("Mod-i", (view) => hovers.explain(view)),
    { key: "Escape", run: closeHover },
    binding("F8", (view) => hovers.explainNextProblem(view)),
    binding("Mod-.", (view) => actions.open(view)),
    binding("Alt-Enter", (view) => actions.open(view)),
    binding("F2", (view) => actions.rename(view)),
    // The usual command would put a closing bracket in the margin, where it ends no statement.
    { key: "Enter", run: insertNewlineKeepIndent },
    ...closeBracketsKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...defaultKeymap,
  ];
}

export function extensions(engine: Engine, hovers: Hovers, actions: Actions): Extension {
  return [
    lineNumbers(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    highlightSpecialChars(),
    bracketMatching({ brackets: "()[]{}" }),
    closeBrackets(),
    placeholder("John < walks"),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Samples, checks and types" }),
    EditorState.languageData.of(() => [LANGUAGE]),
    tooltips({ tooltipSpace }),
    marks,
    diagnostics,
    hovers.extension,
    completion(engine),
    keymap.of(keys(hovers, actions)),
  ];
}
