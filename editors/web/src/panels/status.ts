// The summary, how many checks hold, and the list of problems.
import type { Text } from "@codemirror/state";
import { lineAt } from "../editor/navigation";
import type { Report } from "../engine/protocol";
import { button, element, part, prose } from "../ui/dom";

/** What a click on a problem does. */
type Visit = (offset: number) => unknown;

/** The others are underlined all the same. */
const LISTED = 50;

function showScore({ score, diagnostics }: Report): void {
  const badge = part("output", "score");
  badge.hidden = !score;
  if (!score) return;
  // A check that cannot be read is not counted.
  const hasErrors = diagnostics.some(({ severity }) => severity === "error");
  badge.classList.toggle("met", score.failing === 0 && !hasErrors);
  badge.classList.toggle("waiting", score.failing === null);
  // A screen reader would say the same again.
  if (badge.value !== score.text) badge.value = score.text;
}

function showProblems(text: Text, { diagnostics, omitted }: Report, visit: Visit): void {
  // A treebank has so many notes that they would push a fault off the list.
  const problems = [
    ...diagnostics.filter(({ severity }) => severity === "error" || severity === "warning"),
    ...diagnostics.filter(({ severity }) => severity === "information"),
  ];
  const items = problems.slice(0, LISTED).map(({ from, severity, message }) => {
    const place = element("span", "place", `line ${lineAt(text, from).number}`);
    const item = button(severity, [place, element("span", "message", ...prose(message))], () =>
      visit(from),
    );
    item.title = severity;
    return element("li", "", item);
  });
  const unlisted = problems.length + omitted - items.length;
  if (unlisted > 0) items.push(element("li", "more", `and ${unlisted.toLocaleString("en")} more`));
  part("ul", "problems").replaceChildren(...items);
}

/** Says that what is shown may not be of the present text. */
export function showBusy(isBusy: boolean): void {
  part("main", "work").ariaBusy = String(isBusy);
}

function showSummary(text: string, isWorking: boolean): void {
  const summary = part("span", "summary");
  summary.textContent = text;
  summary.classList.toggle("working", isWorking);
}

export function showStatus(text: Text, report: Report, visit: Visit): void {
  const { summary, searching, pending } = report;
  showSummary(pending && !searching ? `${summary}; more pending` : summary, searching || pending);
  showScore(report);
  showProblems(text, report, visit);
  showBusy(searching || report.score?.failing === null);
}

/** While there is no report on the text. */
export function clearStatus(summary: string, isWorking: boolean): void {
  showSummary(summary, isWorking);
  part("output", "score").hidden = true;
  part("ul", "problems").replaceChildren();
  showBusy(isWorking);
}
