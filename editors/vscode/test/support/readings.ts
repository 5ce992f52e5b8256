// How the real parser and each grammar read a file.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver-protocol/node";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";
import { repository, serverBinary } from "./environment";
import type { Workspace } from "./workspace";

export type Role =
  "word" | "sense" | "constant" | "variable" | "operator" | "keyword" | "value" | "comment";

/** Lines count from 0, and columns in UTF-16 units. Of two spans in one place, the later holds. */
export interface Span {
  line: number;
  start: number;
  end: number;
  role: Role | undefined;
}

export const linesOf = (file: string) => readFileSync(file, "utf8").split(/\r?\n/);

export function linesWithSyntaxErrors(file: string): Set<number> {
  const { stdout } = spawnSync(serverBinary(), ["check", "--format", "json", file], {
    encoding: "utf8",
  });
  const diagnostics = JSON.parse(stdout) as { line: number; code: string }[];
  return new Set(diagnostics.filter(({ code }) => code === "syntax").map(({ line }) => line - 1));
}

const TOKEN_TYPES: Record<string, Role> = {
  function: "word",
  variable: "word",
  property: "sense",
  type: "constant",
  macro: "constant",
  typeParameter: "variable",
  operator: "operator",
  keyword: "keyword",
  string: "value",
  comment: "comment",
};

/** From the server's semantic tokens. */
export async function parserReading(file: string): Promise<Span[]> {
  const server = spawn(serverBinary(), ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const reader = new lsp.StreamMessageReader(server.stdout);
  // If the server is killed within a message, this timer would keep the test alive for ever.
  reader.partialMessageTimeout = 0;
  const writer = new lsp.StreamMessageWriter(server.stdin);
  const connection = lsp.createProtocolConnection(reader, writer);
  connection.listen();
  try {
    const { capabilities } = await connection.sendRequest(lsp.InitializeRequest.type, {
      processId: null,
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- the protocol still requires it
      rootUri: null,
      capabilities: {},
    });
    await connection.sendNotification(lsp.InitializedNotification.type, {});
    const uri = pathToFileURL(file).href;
    await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
      textDocument: { uri, languageId: "abgram", version: 1, text: readFileSync(file, "utf8") },
    });
    const tokens = await connection.sendRequest(lsp.SemanticTokensRequest.type, {
      textDocument: { uri },
    });
    assert.ok(tokens && capabilities.semanticTokensProvider);
    return decode(tokens.data, capabilities.semanticTokensProvider.legend.tokenTypes);
  } finally {
    connection.dispose();
    server.kill();
  }
}

function decode(data: number[], legend: string[]): Span[] {
  const spans: Span[] = [];
  let [line, start] = [0, 0];
  for (let at = 0; at < data.length; at += 5) {
    const [down = 0, right = 0, length = 0, type = 0] = data.slice(at, at + 4);
    line += down;
    start = down === 0 ? start + right : right;
    const role = TOKEN_TYPES[legend[type] ?? ""];
    assert.ok(role, `the token type ${String(legend[type])} is new`);
    spans.push({ line, start, end: start + length, role });
  }
  return spans;
}

/** The first pattern that matches a token's scopes gives its role. */
const SCOPES: [RegExp, Role][] = [
  [/ comment\./, "comment"],
  [/keyword\.control/, "keyword"],
  [/keyword\.(operator|other)/, "operator"],
  [/entity\.name\.type|double\.type/, "constant"],
  [/ variable\./, "variable"],
  [/\.sense\./, "sense"],
  [/\.meaning\./, "value"],
  [/meta\.directive.* (support|constant|string)\./, "value"],
  [/\.word\.| string\./, "word"],
];

const registry = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => oniguruma),
  loadGrammar() {
    const file = path.join(repository, "grammar-syntax/abgram.tmLanguage.json");
    return Promise.resolve(textmate.parseRawGrammar(readFileSync(file, "utf8"), file));
  },
});

export async function textMateReading(file: string): Promise<Span[]> {
  const grammar = await registry.loadGrammar("source.abgram");
  assert.ok(grammar);
  let state = textmate.INITIAL;
  return linesOf(file).flatMap((text, line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(text, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => {
      const written = scopes.join(" ");
      const role = written.includes(" invalid.")
        ? undefined
        : SCOPES.find(([pattern]) => pattern.test(written))?.[1];
      return { line, start: startIndex, end: endIndex, role };
    });
  });
}

const CAPTURES: Record<string, Role> = {
  word: "word",
  function: "word",
  string: "word",
  number: "sense",
  type: "constant",
  "variable.parameter": "variable",
  "variable.builtin": "variable",
  operator: "operator",
  "punctuation.special": "operator",
  keyword: "keyword",
  "keyword.directive": "keyword",
  "constant.builtin": "value",
  "string.special": "value",
  value: "value",
  comment: "comment",
};

/** Needs `tree-sitter` on PATH, and the parser to have been generated. */
export function treeSitterReading(file: string, scratch: Workspace): Span[] {
  const cwd = path.join(repository, "grammar-syntax/tree-sitter");
  // Highlighting leaves plain words alone, and gives a directive's value the look of a word or sense.
  const query = scratch.write(
    "query.scm",
    `(word) @word
    ${readFileSync(path.join(cwd, "queries/highlights.scm"), "utf8")}
    (directive [(number) (quoted)] @value)
    (ERROR) @error`,
  );
  const env = { ...process.env, XDG_CACHE_HOME: scratch.path("cache") };
  const output = execFileSync("tree-sitter", ["query", query, file], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
  const lines = linesOf(file);
  const capture = /pattern: (\d+)\n.*? ([a-z.]+), start: \((\d+), (\d+)\), end: \((\d+), (\d+)\)/g;
  return [...output.matchAll(capture)]
    .sort((a, b) => Number(a[1]) - Number(b[1]))
    .flatMap(([, , name = "", ...numbers]) => {
      const [first = 0, start = 0, last = 0, end = 0] = numbers.map(Number);
      return lines.slice(first, last + 1).map((text, down) => {
        const column = (byte: number) => Buffer.from(text).toString("utf8", 0, byte).length;
        const line = first + down;
        return {
          line,
          start: line === first ? column(start) : 0,
          end: line === last ? column(end) : text.length,
          role: CAPTURES[name],
        };
      });
    });
}
