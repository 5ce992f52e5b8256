// Holds the TextMate and tree-sitter grammars to the real parser, character by character.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { repository } from "./support/environment";
import {
  linesOf,
  linesWithSyntaxErrors,
  parserReading,
  type Span,
  textMateReading,
  treeSitterReading,
} from "./support/readings";
import { Workspace } from "./support/workspace";

function filesIn(folder: string): string[] {
  const names = readdirSync(path.join(repository, folder), { recursive: true, encoding: "utf8" });
  const files = names
    .filter((name) => name.endsWith(".abg"))
    .map((name) => path.join(folder, name));
  assert.ok(files.length > 0, `${folder} has no .abg file`);
  return files;
}

/** Each character that is not white space, with its role. */
function roles(text: string, line: number, spans: Span[]): string[] {
  const own = spans.filter((span) => span.line === line).reverse();
  return [...text.matchAll(/\S/g)].map(({ 0: character, index }) => {
    const span = own.find(({ start, end }) => start <= index && index < end);
    return `${character} ${span?.role ?? "none"}`;
  });
}

const examples = filesIn("examples");

test("both grammars read what the real parser reads", async (t) => {
  const scratch = new Workspace(t);
  // The second folder has the corners of the language, among lines that are broken on purpose.
  for (const name of [...examples, ...filesIn("grammar-syntax/tests")]) {
    await t.test(name, async () => {
      const file = path.join(repository, name);
      const expected = await parserReading(file);
      const readings = {
        TextMate: await textMateReading(file),
        "tree-sitter": treeSitterReading(file, scratch),
      };
      const broken = linesWithSyntaxErrors(file);
      const isExample = examples.includes(name);
      if (isExample) assert.deepEqual([...broken], [], "lines with syntax errors");

      for (const [line, text] of linesOf(file).entries()) {
        // The later lines of a broken statement have no error of their own, and no tokens.
        const unread = broken.has(line) || !expected.some((span) => span.line === line);
        if (unread && !isExample) continue;
        for (const [grammar, spans] of Object.entries(readings)) {
          const subject = `${grammar}, line ${line + 1}: ${text}`;
          assert.deepEqual(
            [subject, ...roles(text, line, spans)],
            [subject, ...roles(text, line, expected)],
          );
        }
      }
    });
  }
});
