// The messages of src/playground in the library. Offsets count UTF-16 code units, as CodeMirror's do.
import type { Derivation, Lexicon, Selection } from "../../../views/protocol";

export interface Span {
  from: number;
  to: number;
}

export interface Change extends Span {
  insert: string;
}

/** abgram's own words and the user's by turns. */
export type Prose = string[];

export interface Remark extends Span {
  message: Prose;
}

export interface Diagnostic extends Remark {
  severity: "error" | "warning" | "information" | "hint";
  code: string;
  related: Remark[];
}

export interface Marks {
  tokens: [Span, kind: string][];
  hints: [offset: number, label: string][];
}

export interface Report {
  summary: string;
  /** How the checks fare, if there are any. `failing` is null until each has a verdict. */
  score: { text: string; failing: number | null } | null;
  /** Whether the text waits for `learn`. Until then, answers come from the last result. */
  searching: boolean;
  /** Whether it waits for `review`. */
  pending: boolean;
  diagnostics: Diagnostic[];
  /** How many more there are, besides hints. */
  omitted: number;
  marks: Marks;
}

export type Block =
  { code: string } | { picture: string } | { paragraph: Prose } | { links: Remark[] };

export interface Action {
  title: string;
  /** The code of the diagnostic that it removes. */
  fixes: string | null;
  changes: Change[];
}

export type Product =
  "grammar" | "table" | "nltk" | "handoutHtml" | "handoutLatex" | "stepsHtml" | "stepsLatex";

export interface Opened {
  name: string;
  text: string;
  notes: string[];
}

/** What each kind of request holds, and its answer. */
interface Exchanges {
  open: [{ name: string; text: string }, null];
  edit: [{ changes: Change[] }, null];
  learn: [unknown, null];
  review: [unknown, null];
  prepare: [unknown, null];
  report: [{ visible: Span }, Report];
  marks: [{ visible: Span }, Marks];
  hover: [{ at: number }, (Span & { blocks: Block[] }) | null];
  complete: [{ at: number }, (Span & { options: { label: string; detail: string }[] }) | null];
  actions: [{ span: Span; refactorings: boolean }, Action[]];
  renamed: [{ at: number }, Span | null];
  rename: [{ at: number; name: string }, Change[]];
  format: [unknown, Change[]];
  lexicon: [{ selection: Selection }, Lexicon];
  derivation: [{ at: number; reading: number }, Derivation | null];
  write: [{ product: Product }, { text: string; notes: { text: string }[] }];
}

export type Kind = keyof Exchanges;
export type Request<K extends Kind = Kind> = {
  [Each in K]: { kind: Each } & Exchanges[Each][0];
}[K];
export type Answer<K extends Kind> = Exchanges[K][1];

/** What a worker is given after its module. */
export type Job =
  | {
      /** In JSON. The answer is that of the last. */
      requests: string[];
      /** The address of a blob. The work stops once that is revoked. */
      lease?: string;
    }
  | { fileName: string; bytes: ArrayBuffer };

/** A worker replies to each job in turn. */
export type Reply = { answer: string } | { refusal: string } | { crash: string };
