// Joins the parts of the page.
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Actions } from "./editor/actions";
import { extensions } from "./editor/extensions";
import { closeHover, Hovers } from "./editor/hover";
import { firstPlace, lastLine } from "./editor/navigation";
import { Reporter } from "./editor/reporter";
import { Engine } from "./engine/engine";
import { DerivationPanel } from "./panels/derivation";
import { lexiconPanel } from "./panels/lexicon";
import { clearStatus, showBusy, showStatus } from "./panels/status";
import { stepsPanel } from "./panels/steps";
import { showStep } from "./panels/tutorial";
import { fileName, type Named, stepAt } from "./texts/addresses";
import { Desk } from "./texts/desk";
import { textsMenu } from "./texts/menu";
import { acceptFiles } from "./texts/opening";
import { Saving } from "./texts/saving";
import { share } from "./texts/sharing";
import { afterPause, part } from "./ui/dom";
import { Menu } from "./ui/menu";
import { dismiss, notify } from "./ui/notices";
import { Tabs } from "./ui/tabs";

/** The lexicon takes a pass over the corpus, which the next edit should not have to wait for. */
const MS_BEFORE_PANELS = 200;

const editor = new EditorView({ parent: part("div", "editor") });
const nameField = part("input", "name");
const tabs = new Tabs(part("div", "tabs"));

const engine = new Engine((message) => {
  reporter.stop();
  clearStatus("stopped", false);
  lexicon.setStale("abgram has stopped, so this may be out of date.");
  derivation.refresh();
  const offer = { label: "Try again", run: learnAfresh };
  notify("engine", { message: `${message} Your text is safe.`, isFault: true, offer });
});

const derivation = new DerivationPanel(part("div", "derivation-view"), engine, editor);
const lexicon = lexiconPanel(part("div", "lexicon-view"), engine, editor);
const steps = stepsPanel(part("div", "steps-view"), engine);
let isNewText = true;

function refreshPanels(): void {
  lexicon.refresh();
  steps.refresh();
}

const refreshPanelsSoon = afterPause(MS_BEFORE_PANELS, refreshPanels);

const reporter = new Reporter(engine, editor, (report) => {
  dismiss("engine");
  showStatus(editor.state.doc, report, (offset) => hovers.explainAt(editor, offset));
  derivation.refresh();
  if (isNewText) refreshPanels();
  else refreshPanelsSoon();
  isNewText = false;
});

const desk = new Desk({ show, text: () => editor.state.doc.toString() });
const openText = (): Named => ({ name: desk.name, text: editor.state.doc.toString() });
const saving = new Saving(engine, openText, () => derivation.ask());
const hovers = new Hovers(engine);
const actions = new Actions(engine, [
  { label: "Write the learned grammar to a new file", run: saving.grammar.run },
]);

const configuration = [
  extensions(engine, hovers, actions),
  EditorView.updateListener.of((update) => {
    reporter.update(update);
    if (update.docChanged) {
      showBusy(true);
      desk.edited();
    } else if (update.selectionSet) {
      derivation.refresh();
    }
  }),
];

function learnAfresh(): void {
  nameField.value = desk.name;
  document.title = `${desk.name} – abgram`;
  isNewText = true;
  clearStatus("reading", true);
  reporter.open(desk.name);
}

function show({ text }: Named, origin: string): void {
  const state = EditorState.create({ doc: text, extensions: configuration });
  const tutorialTab = part("button", "tutorial-tab");
  const isStep = showStep(part("div", "tutorial-view"), editor, stepAt(origin));
  const { anchor, top } = isStep ? lastLine(state.doc) : firstPlace(state.doc);
  editor.setState(state.update({ selection: { anchor } }).state);
  for (const panel of [lexicon, derivation, steps]) panel.clear();
  learnAfresh();
  editor.dispatch({ effects: EditorView.scrollIntoView(top, { y: "start", yMargin: 40 }) });
  if (text === "") editor.focus();
  tutorialTab.hidden = !isStep;
  if (isStep) tabs.select(tutorialTab);
  else if (tutorialTab.ariaSelected === "true") tabs.select(part("button", "lexicon-tab"));
}

function onClick(id: string, action: () => unknown): void {
  part("button", id).addEventListener("click", action);
}

new Menu("Texts").attach(part("button", "texts"), () => textsMenu(desk));
new Menu("Save").attach(part("button", "save"), () => saving.menu());
acceptFiles(desk);
onClick("share", () => share(openText()));
onClick("explain", () => hovers.explainAt(editor, editor.state.selection.main.from));
onClick("actions", () => actions.open(editor));
const hintsBox = part("input", "hints");
hintsBox.addEventListener("change", () => {
  part("div", "editor").classList.toggle("plain", !hintsBox.checked);
});
addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Element && !target.closest(".cm-tooltip")) closeHover(editor);
});
nameField.addEventListener("change", () => {
  desk.edited(fileName(nameField.value));
  learnAfresh();
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saving.text.run();
});

if (location.protocol === "file:") {
  clearStatus("stopped", false);
  const message =
    "A browser runs the playground only from a web server. " +
    "Run “python3 -m http.server” in its folder, and open the address that it prints.";
  notify("engine", { message, isFault: true });
} else {
  void desk.start();
}
