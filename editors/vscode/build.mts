import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

/** The licences of the packages that the bundled files came from. */
async function thirdPartyNotices(bundledFiles: string[]): Promise<string> {
  const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
  const folders = new Set(bundledFiles.flatMap((file) => packageFolder.exec(file) ?? []));
  const notices = [...folders].sort().map(async (folder) => {
    const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} has no licence file`);
    const text = await readFile(path.join(folder, licence), "utf8");
    return `==== ${folder.replace(/^.*node_modules\//, "")}\n\n${text}`;
  });
  return (await Promise.all(notices)).join("\n");
}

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
await writeFile("dist/THIRD-PARTY.txt", await thirdPartyNotices(Object.keys(metafile.inputs)));
for (const licence of (await readdir("../..")).filter((name) => name.startsWith("LICENSE"))) {
  await copyFile(path.join("../..", licence), path.join("dist", licence));
}
