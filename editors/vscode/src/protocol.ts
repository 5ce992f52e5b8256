// What the server adds to LSP.
import {
  type Location,
  NotificationType,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";

export interface Entry {
  word: string;
  type: string;
  count: number;
  location: Location;
}

export interface Lexicon {
  summary: string;
  /** How many entries match the query, listed or not. */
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
}

export interface Status {
  uri: string;
  version: number;
  summary: string;
  searching: boolean;
}

export const lexiconRequest = new RequestType<
  { textDocument: TextDocumentIdentifier; query: string; limit: number | undefined },
  Lexicon | null,
  void
>("abgram/lexicon");

export const derivationRequest = new RequestType<
  TextDocumentPositionParams,
  Derivation | null,
  void
>("abgram/derivation");

export const statusNotification = new NotificationType<Status>("abgram/status");
