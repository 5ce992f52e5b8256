import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { findServer } from "../src/server-path";

const home = mkdtempSync(path.join(os.tmpdir(), "abgram-"));
after(() => {
  rmSync(home, { recursive: true });
});

function createProgram(folder: string, mode = 0o755): string {
  const file = path.join(home, folder, "abgram");
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "", { mode });
  return file;
}

const inBin = createProgram("bin");
const inCargo = createProgram(".cargo/bin");
const around = { home, bundleFolder: path.join(home, "none"), env: {}, trustedFolder: undefined };

test("the default is PATH, then Cargo's bin folder", async () => {
  assert.equal(await findServer("", { ...around, env: { PATH: path.dirname(inBin) } }), inBin);
  assert.equal(await findServer("", around), inCargo);
});

test("a bundled copy comes first, unless the setting names a program", async () => {
  const bundled = createProgram("bundle");
  const withBundle = { ...around, bundleFolder: path.dirname(bundled) };
  assert.equal(await findServer("", withBundle), bundled);
  assert.equal(await findServer("abgram", withBundle), inCargo);
});

test("a relative PATH entry is ignored", async () => {
  const env = { PATH: path.relative(".", path.dirname(inBin)) };
  assert.equal(await findServer("", { ...around, env }), inCargo);
});

test("a path may be absolute or start with ~/", async () => {
  assert.equal(await findServer(inBin, around), inBin);
  assert.equal(await findServer("~/bin/abgram", around), inBin);
});

test("a relative path needs a trusted folder", async () => {
  assert.equal(await findServer("bin/abgram", { ...around, trustedFolder: home }), inBin);
  assert.equal(await findServer("bin/abgram", around), null);
});

test("a missing file, a folder and a plain file are not programs", async () => {
  for (const setting of ["~/none/abgram", "~/bin", createProgram("plain", 0o644)]) {
    assert.equal(await findServer(setting, around), null, setting);
  }
});
