// The browser gives what the command line does, which $ABGRAM names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { lines, stringOf, structures, TREEBANK } from "./support/corpora";
import type { Playground } from "./support/playground";
import { story } from "./support/suite";

interface Diagnostic {
  line: number;
  severity: string;
  message: string;
}

const binary = process.env.ABGRAM ?? "";
assert.ok(path.isAbsolute(binary), "Set ABGRAM to the absolute path of the abgram binary.");
const scratch = mkdtempSync(path.join(os.tmpdir(), "abgram-"));
after(() => {
  rmSync(scratch, { recursive: true });
});

function abgram(...options: string[]): string {
  const { status, stdout, stderr } = spawnSync(binary, options, { cwd: scratch, encoding: "utf8" });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

async function agree(user: Playground, name: string, text: string): Promise<void> {
  writeFileSync(path.join(scratch, name), text);
  await user.openFile(name, text);
  await user.shows(name);
  const saved = async (item: RegExp) => (await user.saved(item)).bytes.toString();
  assert.equal(await saved(/^Grammar/), abgram("learn", name), name);
  assert.equal(await saved(/^Lexicon as a table/), abgram("export", name, "--to", "tsv"), name);
  // This has the derivations of the checks, in the order that the weights give them.
  const handout = abgram("export", name, "--to", "html", "--whole");
  assert.equal(await saved(/^The text with/), handout, name);

  const diagnostics = JSON.parse(abgram("check", "--format", "json", name)) as Diagnostic[];
  const faults = diagnostics.filter(({ severity }) => ["error", "warning"].includes(severity));
  assert.deepEqual(
    await user.page.locator("#problems :is(.error, .warning)").allTextContents(),
    faults.map(({ line, message }) => `line ${line}${message.replaceAll("`", "")}`),
  );
}

story("on the examples", async (user) => {
  await user.visit();
  for (const name of readdirSync("../../examples").filter((name) => name.endsWith(".abg"))) {
    await agree(user, name, readFileSync(`../../examples/${name}`, "utf8"));
  }
});

story("on seeded searches", async (user) => {
  await user.visit();
  for (const seed of [1, 2, 3]) {
    const samples = structures(seed, 40, 4);
    const checks = structures(seed + 10, 5, 4).map((sample) => `? ${stringOf(sample)}`);
    // Nouns and verbs are spelt alike, so that no rigid grammar fits.
    const ambiguous = samples.map((sample) => sample.replaceAll("verb", "noun"));
    const texts = {
      strings: lines(...samples.map(stringOf), ...checks),
      valued: lines("%learn 2-valued", ...ambiguous, ...checks),
      least: lines("%learn least-valued", "%budget 300000", ...ambiguous),
    };
    for (const [kind, text] of Object.entries(texts)) {
      await agree(user, `${kind}-${seed}.abg`, text);
    }
  }
});

story("on an import, and on RG step by step", async (user) => {
  await user.visit();
  writeFileSync(path.join(scratch, "bank.conllu"), TREEBANK);
  await user.openFile("bank.conllu", TREEBANK);
  await user.shows("bank.abg");
  const text = await user.text();
  assert.equal(text, abgram("import", "bank.conllu"));
  writeFileSync(path.join(scratch, "bank.abg"), text);
  const steps = (await user.saved(/^RG step by step/)).bytes.toString();
  assert.equal(steps, abgram("learn", "bank.abg", "--steps", "--format", "html"));
});
