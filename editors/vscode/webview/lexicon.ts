import type { Entry, Lexicon } from "../src/protocol";
import { element, host, note, showContent } from "./page";

const search = element("input", "search");
search.placeholder = search.ariaLabel = "Search words and types";
search.spellcheck = false;
// A hidden view loses its page, but not its state.
search.value = (host.getState() as string | undefined) ?? "";

/** So that one large group does not push the others out of sight. */
const WORDS_AT_FIRST = 16;

const collapsedTypes = new Set<string>();
const fullyListedTypes = new Set<string>();
const number = (count: number) => count.toLocaleString("en");

function sendSelection(): void {
  host.setState(search.value);
  const selection = { query: search.value.trim(), typesInFull: [...fullyListedTypes] };
  host.postMessage({ kind: "search", selection });
}

function word({ word, count, location }: Entry): HTMLElement {
  // Keeps a right-to-left word from carrying its count along.
  const button = element("button", "word", element("bdi", "", word));
  if (count > 1) button.append(element("span", "count", number(count)));
  button.title = `Go to line ${location.range.start.line + 1}`;
  button.addEventListener("click", () => {
    host.postMessage({ kind: "jump", location });
  });
  return button;
}

function wordList(type: string, entries: Entry[]): HTMLElement {
  const listed = fullyListedTypes.has(type) ? entries : entries.slice(0, WORDS_AT_FIRST);
  const list = element("div", "words", ...listed.map(word));
  const unlisted = (entries[0]?.typeTotal ?? 0) - listed.length;
  if (unlisted > 0) {
    const more = element("button", "word note", `${number(unlisted)} more…`);
    more.addEventListener("click", () => {
      fullyListedTypes.add(type);
      const rest = entries.slice(listed.length).map(word);
      more.replaceWith(...rest);
      rest[0]?.focus();
      // For those past the limit.
      sendSelection();
    });
    list.append(more);
  }
  return list;
}

function group(type: string, entries: Entry[]): HTMLElement {
  const heading = element("summary", "type", type);
  const details = element("details", "", heading, wordList(type, entries));
  details.open = !collapsedTypes.has(type);
  details.addEventListener("toggle", () => {
    if (details.open) collapsedTypes.delete(type);
    else collapsedTypes.add(type);
  });
  return details;
}

function render({ summary, searching, total, entries }: Lexicon): Node[] {
  const notes = [summary];
  if (searching) {
    notes.push(
      total === 0 ? "A search is running." : "A search is running. This is the last result.",
    );
  } else if (total === 0) {
    notes.push(search.value ? "No entry matches." : "There are no words yet.");
  }
  if (entries.length < total) {
    notes.push(
      `${number(entries.length)} of ${number(total)} entries, commonest first. Search for the rest.`,
    );
  }
  const groups = [...Map.groupBy(entries, ({ type }) => type)];
  return [...notes.map(note), ...groups.map(([type, entries]) => group(type, entries))];
}

document.body.append(element("header", "", search));
search.addEventListener("input", () => {
  window.scrollTo(0, 0);
  sendSelection();
});
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) search.focus({ preventScroll: true });
});
showContent(render);
sendSelection();
