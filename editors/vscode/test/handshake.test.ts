import assert from "node:assert/strict";
import { test } from "node:test";
import { objectionTo } from "../src/handshake";
import { serverBinary } from "./support/environment";
import { IMPOSTORS } from "./support/impostors";
import { Workspace } from "./support/workspace";

const tryOut = (program: string, signal = new AbortController().signal) =>
  objectionTo(program, undefined, signal);

test("abgram is accepted, also behind a script that ignores its arguments", async (t) => {
  assert.equal(await tryOut(serverBinary()), undefined);
  const wrapper = new Workspace(t).writeScript("wrapper", `exec "${serverBinary()}" lsp`);
  assert.equal(await tryOut(wrapper), undefined);
});

for (const [name, { script, objection }] of Object.entries(IMPOSTORS)) {
  test(`a program that ${name} is refused`, async (t) => {
    assert.match(String(await tryOut(new Workspace(t).writeScript(name, script))), objection);
  });
}

test("a script whose interpreter is missing is refused", async (t) => {
  const script = new Workspace(t).write("script", "#!/missing/shell\n", 0o755);
  assert.match(String(await tryOut(script)), /could not be started \(ENOENT\)/);
});

test("the wait for a silent program can be ended", async (t) => {
  const program = new Workspace(t).writeScript("hangs", IMPOSTORS.hangs.script);
  assert.match(String(await tryOut(program, AbortSignal.timeout(100))), /ABORT_ERR/);
});
