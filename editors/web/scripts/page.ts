// Writes the whole site to dist/, from src/ and from what scripts/engine.ts has built.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import { crateNotices, packageNotices } from "../../vscode/notices.mjs";
import type { Built, Example } from "../src/built";
import { tutorialSteps } from "./tutorial";

const bundledFiles: string[] = [];

/** Its name holds a hash, so that no browser mixes a file that it has kept with newer ones. */
async function publish(name: string, contents: Uint8Array): Promise<string> {
  const hash = createHash("sha256").update(contents).digest("hex").slice(0, 10);
  const published = name.replace(".", `-${hash}.`);
  await writeFile(path.join("dist", published), contents);
  return published;
}

async function bundle(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { metafile, outputFiles } = await build({
    entryPoints: [entry],
    outdir: "dist",
    bundle: true,
    minify: true,
    target: "es2022",
    define,
    metafile: true,
    write: false,
  });
  const [output] = outputFiles;
  if (!output) throw new Error(`${entry} gave no bundle`);
  bundledFiles.push(...Object.keys(metafile.inputs));
  return publish(path.basename(output.path), output.contents);
}

async function example(file: string): Promise<Example> {
  const text = await readFile(file, "utf8");
  return { name: path.basename(file), about: /^# (.*)/.exec(text)?.[1] ?? "", text };
}

async function filesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => pattern.test(name));
  return names.sort().map((name) => path.join(folder, name));
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
const module = await readFile("generated/engine_bg.wasm");
const examples = await Promise.all((await filesIn("../../examples", /\.abg$/)).map(example));
const built: Built = {
  examples: [await example("src/welcome.abg"), ...examples],
  steps: tutorialSteps(module),
  workerUrl: await bundle("src/engine/worker.ts"),
  moduleUrl: await publish("engine.wasm", module),
};
const page = (await readFile("src/index.html", "utf8"))
  .replace("main.js", await bundle("src/main.ts", { BUILT: JSON.stringify(built) }))
  .replace("style.css", await bundle("src/style.css"))
  .replace("icon.svg", await publish("icon.svg", await readFile("src/icon.svg")));
await writeFile("dist/index.html", page);

const own = (await filesIn("../..", /^LICENSE/)).map((file) => readFile(file, "utf8"));
const licences = [
  "==== abgram\n",
  ...(await Promise.all(own)),
  await packageNotices(bundledFiles),
  await crateNotices("any"),
];
// The mark tells a browser the encoding, which few hosts do.
await writeFile("dist/licences.txt", `\uFEFF${licences.join("\n")}`);
