// The messages that the server adds to LSP, as docs/protocol.md describes them.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface Entry {
  word: string;
  type: string;
  count: number;
  location: Location;
  /** How many entries of this type match, listed or not. */
  typeTotal: number;
  /** Whether the word is the very one that was searched for. */
  exact?: true;
  /** For the entry whose uses were asked for. */
  uses?: Use[];
}

export interface Use {
  location: Location;
  before: string;
  word: string;
  after: string;
}

/** Which entries are asked for. */
export interface Selection {
  word?: string;
  type?: string;
  /** The types of which the limit leaves no entry out. */
  typesInFull?: string[];
  usesOf?: { word: string; type: string; limit: number };
}

export interface Lexicon {
  summary: string;
  /** If so, the entries are those of the last result. */
  searching: boolean;
  /** How many entries match, listed or not. */
  total: number;
  entries: Entry[];
}

export interface Derivation {
  title: string;
  range: Range;
  text: string | null;
  svg: string | null;
  latex: string | null;
  reason: string | null;
  /** Why the line fails although it has a derivation. */
  failure: string | null;
  /** The index of the reading that is drawn, and how many can be. */
  reading: number;
  readings: number;
  /** Such as "Reading 2 of 5", unless there is only one. */
  label: string | null;
  /** The position in the phrase of the cursor's word. */
  word: { index: number } | null;
}

export interface Status {
  uri: string;
  version: number;
  summary: string;
  searching: boolean;
  /** Whether slow notes or weights are yet to follow. */
  pending?: boolean;
}
