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
} from "@codemirror/view";
import type { Engine } from "../engine/engine";
import type { Actions } from "./actions";
import { completion } from "./completion";
import { diagnostics } from "./diagnostics";
import { closeHover, explain, explainNextProblem, hover } from "./hover";
import { marks } from "./marks";

const LANGUAGE = {
  commentTokens: { line: "#" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
};

/** Tab is not bound, so that it leaves the editor. */
function keys(actions: Actions): KeyBinding[] {
  const openActions = (view: EditorView) => {
    actions.open(view);
    return true;
  };
  const rename = (view: EditorView) => {
    void actions.rename(view);
    return true;
  };
  return [
    { key: "Mod-i", run: explain },
    { key: "Escape", run: closeHover },
    { key: "F8", run: explainNextProblem },
    { key: "Mod-.", run: openActions },
    { key: "Alt-Enter", run: openActions },
    { key: "F2", run: rename },
    // The usual command would put a closing bracket in the margin, where it ends no statement.
    { key: "Enter", run: insertNewlineKeepIndent },
    ...closeBracketsKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...defaultKeymap,
  ];
}

export function extensions(engine: Engine, actions: Actions): Extension {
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
    marks,
    diagnostics,
    hover(engine),
    completion(engine),
    keymap.of(keys(actions)),
  ];
}
