// What the server adds to LSP.
import {
  NotificationType,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import type { Derivation, Lexicon, Selection, Status } from "../../views/protocol";

export const lexiconRequest = new RequestType<
  Selection & { textDocument: TextDocumentIdentifier; limit: number | undefined },
  Lexicon | null,
  void
>("abgram/lexicon");

export const derivationRequest = new RequestType<
  TextDocumentPositionParams & { reading: number },
  Derivation | null,
  void
>("abgram/derivation");

export const statusNotification = new NotificationType<Status>("abgram/status");
