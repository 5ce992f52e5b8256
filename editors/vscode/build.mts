import { copyFile, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import { packageNotices } from "./notices.mjs";

await rm("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});
await build({
  entryPoints: ["webview/lexicon.ts", "webview/derivation.ts", "webview/style.css"],
  outdir: "dist/webview",
  bundle: true,
  minify: true,
});
await copyFile("../../grammar-syntax/abgram.tmLanguage.json", "dist/abgram.tmLanguage.json");
await writeFile("dist/THIRD-PARTY.txt", await packageNotices(Object.keys(metafile.inputs)));
for (const licence of (await readdir("../..")).filter((name) => name.startsWith("LICENSE"))) {
  await copyFile(path.join("../..", licence), path.join("dist", licence));
}
