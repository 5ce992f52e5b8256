// The licence notices of what the package holds of other people's work.
import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";

interface Crate {
  name: string;
  version: string;
  license: string | null;
  /** Null for this repository's own. */
  source: string | null;
  manifest_path: string;
}

/** The texts of a package's licence files, with those of any code that it has copied in. */
async function licences(folder: string): Promise<string[]> {
  const isLicence = /^(licen[cs]e|copying|copyright|notice)/i;
  const files = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && isLicence.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name));
  const texts = await Promise.all(files.sort().map((file) => readFile(file, "utf8")));
  return [...new Set(texts)];
}

function notice(name: string, texts: string[]): string {
  return [`==== ${name}\n`, ...texts, ""].join("\n");
}

/** For the npm packages that the bundled files came from. */
export async function packageNotices(bundledFiles: string[]): Promise<string> {
  const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
  const folders = new Set(bundledFiles.flatMap((file) => packageFolder.exec(file) ?? []));
  const notices = [...folders].sort().map(async (folder) => {
    const texts = await licences(folder);
    if (texts.length === 0) throw new Error(`${folder} has no licence file`);
    return notice(folder.replace(/^.*node_modules\//, ""), texts);
  });
  return (await Promise.all(notices)).join("");
}

/** For the crates that the program is built from, on this platform or on any. */
export async function crateNotices(platform: "this" | "any"): Promise<string> {
  const filter = platform === "this" ? ["--filter-platform", "host-tuple"] : [];
  const metadata = execFileSync(
    "cargo",
    ["metadata", "--locked", "--format-version=1", ...filter],
    {
      encoding: "utf8",
      maxBuffer: Infinity,
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const { packages } = JSON.parse(metadata) as { packages: Crate[] };
  const notices = packages
    .filter((crate) => crate.source !== null)
    .map(async ({ name, version, license, manifest_path }) => {
      const texts = await licences(path.dirname(manifest_path));
      if (license === null && texts.length === 0) throw new Error(`${name} has no licence`);
      return notice(`${name} ${version}${license === null ? "" : ` (${license})`}`, texts);
    });
  return (await Promise.all(notices)).join("");
}
