import path from "node:path";

/** The absolute form of a path that an environment variable must give. */
function requiredPath(variable: string, meaning: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`Set ${variable} to ${meaning}.`);
  return fromCallersFolder(value);
}

/** npm runs scripts in the package's folder, but people type paths relative to their own. */
export function fromCallersFolder(file: string): string {
  return path.resolve(process.env.INIT_CWD ?? ".", file);
}

export const serverBinary = () => requiredPath("ABGRAM", "the abgram binary");

const extensionFolder = path.resolve(__dirname, "../..");
export const vsix = path.join(extensionFolder, "abgram.vsix");

/** The conda environment that holds code-server. `.ci/editors` creates the default one. */
export const codeServerPrefix =
  process.env.CODE_SERVER_PREFIX ?? path.resolve(extensionFolder, "../../.tools/code-server");
