// Builds abgram.vsix. With --server, it holds that program and is marked for one platform.
import { execFileSync } from "node:child_process";
import { chmod, copyFile, mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { crateNotices } from "./notices.mjs";

const { server, target: givenTarget } = parseArgs({
  options: { server: { type: "string" }, target: { type: "string" } },
}).values;
const target = givenTarget ?? `${process.platform}-${process.arch}`;

await import("./build.mjs");
if (server !== undefined) {
  // npm runs scripts in the package's folder, but people type paths relative to their own.
  const program = path.resolve(process.env.INIT_CWD ?? ".", server);
  // Fails on a program that is not for this platform.
  if (givenTarget === undefined) execFileSync(program, ["--version"], { stdio: "inherit" });
  const bundled = path.join("dist/bin", target.startsWith("win32") ? "abgram.exe" : "abgram");
  await mkdir(path.dirname(bundled));
  await copyFile(program, bundled);
  await chmod(bundled, 0o755);
  const notices = await crateNotices(givenTarget === undefined ? "this" : "any");
  await writeFile("dist/bin/THIRD-PARTY.txt", notices);
}
await createVSIX({
  packagePath: "abgram.vsix",
  target: server === undefined ? givenTarget : target,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
