import path from "node:path";

export function serverBinary(): string {
  const value = process.env.ABGRAM;
  if (!value || !path.isAbsolute(value))
    throw new Error("Set ABGRAM to the absolute path of the abgram binary.");
  return value;
}

export const repository = path.resolve(__dirname, "../../../..");
export const vsix = path.join(repository, "editors/vscode/abgram.vsix");

/** The folder where `.ci/editors` installs a conda package. */
export const tool = (name: string) => path.join(repository, ".tools", name);
