import path from "node:path";
import which from "which";

export interface Surroundings {
  home: string;
  /** Where a platform's package keeps its own copy of the program. */
  bundleFolder: string;
  env: NodeJS.ProcessEnv;
  /** What a relative path starts from. Absent if no folder is open, or it is not trusted. */
  trustedFolder: string | undefined;
}

/** The absolute path of the program that `abgram.server.path` names, or null if there is none. */
export async function findServer(setting: string, around: Surroundings): Promise<string | null> {
  if (setting === "") {
    const folders = [around.bundleFolder, searchPath(around)].join(path.delimiter);
    return which("abgram", { nothrow: true, path: folders });
  }
  if (setting === path.basename(setting)) {
    return which(setting, { nothrow: true, path: searchPath(around) });
  }
  const file = absolutePath(setting, around);
  return file === undefined ? null : which(file, { nothrow: true });
}

function searchPath({ home, env }: Surroundings): string {
  // An editor started from the desktop often lacks the shell's additions to PATH.
  const cargoBin = path.join(env.CARGO_HOME ?? path.join(home, ".cargo"), "bin");
  // A relative entry could lead into an untrusted folder.
  return [...(env.PATH ?? "").split(path.delimiter), cargoBin]
    .filter((folder) => path.isAbsolute(folder))
    .join(path.delimiter);
}

function absolutePath(file: string, { home, trustedFolder }: Surroundings): string | undefined {
  if (/^~[/\\]/.test(file)) return path.join(home, file.slice(2));
  if (path.isAbsolute(file)) return file;
  return trustedFolder === undefined ? undefined : path.resolve(trustedFolder, file);
}
