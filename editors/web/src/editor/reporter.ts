// After each edit: asks what has been learned, has slow work done, and chooses when to show it.
import type { StateEffect } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import type { Engine } from "../engine/engine";
import type { Marks, Report, Span } from "../engine/protocol";
import { afterPause } from "../ui/dom";
import { showDiagnostics } from "./diagnostics";
import { showColours, showColoursOfLine, showHints } from "./marks";
import { PAUSE, Typing } from "./typing";

/** A search that ends sooner than this is never mentioned. */
const PATIENCE = 250;

export class Reporter {
  readonly #typing = new Typing();
  /** The report on the present text, if it has yet to be shown. */
  #held: Report | undefined;
  #isAsking = false;
  #mustAskAgain = false;
  /** The part of the text whose colours and hints were last asked for. */
  #marked: Span = { from: 0, to: 0 };
  #needsReview = false;
  /** Whether there are more diagnostics than a report holds. It has those in sight. */
  #isCapped = false;

  constructor(
    readonly engine: Engine,
    readonly view: EditorView,
    readonly onReport: (report: Report) => void,
  ) {}

  /** For a text that the engine has yet to see, or has lost. */
  open(name: string): void {
    this.engine.open({ name, text: this.view.state.doc });
    this.#restart();
  }

  update(update: ViewUpdate): void {
    const typed = this.#typing.line;
    this.#typing.note(update);
    if (update.docChanged) {
      this.engine.edit(update.changes, update.state.doc);
      this.#restart();
    } else if (typed !== undefined && this.#typing.line === undefined) {
      this.#release();
    } else if (update.viewportChanged) {
      void this.#markViewport();
    }
  }

  /** Drops what has yet to be shown or done. */
  stop(): void {
    this.#held = undefined;
    this.#needsReview = false;
  }

  #restart(): void {
    this.stop();
    void this.#ask();
  }

  /** A burst of edits is learned from once. */
  async #ask(): Promise<void> {
    if (this.#isAsking) {
      this.#mustAskAgain = true;
      return;
    }
    this.#isAsking = true;
    const report = await this.engine.ask({ kind: "report", visible: this.#takeViewport() });
    this.#isAsking = false;
    if (this.#mustAskAgain) {
      this.#mustAskAgain = false;
      return this.#ask();
    }
    if (!report) return;
    this.#receive(report);
    void this.engine.ask({ kind: "prepare" });
    if (report.searching && (await this.engine.work("learn"))) await this.#ask();
  }

  /** A half-typed line can change what is learned of all the others, so those wait for a pause. */
  #receive(report: Report): void {
    this.#held = report;
    this.#needsReview = report.pending;
    this.#isCapped = report.omitted > 0 && !report.searching;
    const typed = this.#typing.line;
    if (typed !== undefined) {
      const line = this.view.state.doc.line(typed);
      this.view.dispatch({ effects: showColoursOfLine(report.marks, line) });
    } else if (report.searching) {
      this.view.dispatch({ effects: showColours(report.marks) });
      this.#afterPatience();
    } else {
      this.#release();
    }
    this.#afterPause();
  }

  readonly #afterPatience = afterPause(PATIENCE, () => {
    if (this.#typing.line === undefined) this.#release();
  });

  readonly #afterPause = afterPause(PAUSE, async () => {
    this.#release();
    if (!this.#needsReview) return;
    this.#needsReview = false;
    if (await this.engine.work("learn", "review")) await this.#ask();
  });

  #release(): void {
    const report = this.#held;
    if (!report) return;
    this.#held = undefined;
    this.#show(report.marks, showDiagnostics.of(report.diagnostics));
    this.onReport(report);
    void this.#markViewport();
  }

  #show(marks: Marks, ...others: StateEffect<unknown>[]): void {
    const effects = [showColours(marks), showHints(marks, this.view.state.doc), ...others];
    this.view.dispatch({ effects });
  }

  #takeViewport(): Span {
    const { from, to } = this.view.viewport;
    this.#marked = { from, to };
    return this.#marked;
  }

  async #markViewport(): Promise<void> {
    const { from, to } = this.view.viewport;
    if (this.#marked.from <= from && to <= this.#marked.to) return;
    if (this.#isCapped) return this.#ask();
    const marks = await this.engine.ask({ kind: "marks", visible: this.#takeViewport() });
    if (!marks) return;
    if (this.#held) this.#held = { ...this.#held, marks };
    this.#show(marks);
  }
}
