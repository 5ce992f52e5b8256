import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { tool, vsix } from "./environment";

const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export interface CodeServerOptions {
  /** An empty folder for the profile and the installed extension. */
  profile: string;
  settings: Record<string, unknown>;
  machineSettings: Record<string, unknown>;
  trusted: boolean;
}

export interface CodeServer {
  /** Host and port. */
  authority: string;
  stop(): Promise<void>;
}

async function writeSettings(folder: string, settings: object): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, "settings.json"), JSON.stringify(settings));
}

/** Installs the packaged extension in a new profile, and serves VS Code on a free loopback port. */
export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const { profile, settings, machineSettings, trusted } = options;
  await writeSettings(path.join(profile, "data/User"), { ...QUIET_SETTINGS, ...settings });
  // To the browser this is a remote window, which takes paths from the machine's settings only.
  await writeSettings(path.join(profile, "data/Machine"), machineSettings);

  // The bin/code-server wrapper would take whichever Node is on PATH.
  const node = path.join(tool("code-server"), "bin/node");
  const common = [
    path.join(tool("code-server"), "share/code-server/out/node/entry.js"),
    `--user-data-dir=${path.join(profile, "data")}`,
    `--extensions-dir=${path.join(profile, "extensions")}`,
    "--disable-telemetry",
    "--disable-update-check",
  ];
  const env = {
    // Without the folders where a developer keeps abgram, which would hide a broken package.
    PATH: "/usr/bin:/bin",
    HOME: profile,
    EXTENSIONS_GALLERY: "{}",
  };
  await promisify(execFile)(node, [...common, "--install-extension", vsix], { env });

  const serve = [
    "--bind-addr=127.0.0.1:0",
    "--auth=none",
    "--disable-proxy",
    "--disable-getting-started-override",
    ...(trusted ? ["--disable-workspace-trust"] : []),
  ];
  // In a process group of its own, so that its child processes end with it.
  const child = spawn(node, [...common, ...serve], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const kill = () => {
    if (child.pid !== undefined && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
  };
  const interrupt = () => process.exit(1);
  process.once("exit", kill).once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const stop = async () => {
    process.off("exit", kill).off("SIGINT", interrupt).off("SIGTERM", interrupt);
    kill();
    await exited;
  };

  const output: string[] = [];
  for await (const line of createInterface({
    input: child.stdout,
    signal: AbortSignal.timeout(60_000),
  })) {
    output.push(line);
    const authority = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (authority) {
      // An unread pipe would fill up and block the server.
      setImmediate(() => child.stdout.resume());
      return { authority, stop };
    }
  }
  await stop();
  throw new Error(`code-server did not start:\n${output.join("\n")}`);
}
