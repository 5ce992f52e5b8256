// Builds the library as WebAssembly, and writes it with its JavaScript to generated/.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";

const TARGET = "wasm32-unknown-unknown";
const PACKAGE = ["--locked", "--package", "abgram-web"];

// A folder of its own, as the compiler may be another than that of the command line.
const folder = path.resolve(process.env.CARGO_TARGET_DIR ?? "../../target", "playground");

function cargo(command: string, ...options: string[]): void {
  execFileSync("cargo", [command, ...PACKAGE, "--target-dir", folder, ...options], {
    stdio: "inherit",
  });
}

cargo("build", "--target", TARGET, "--profile", "web");
rmSync("generated", { recursive: true, force: true });
cargo(
  "run",
  "--example",
  "bind",
  "--",
  path.join(folder, TARGET, "web/abgram_web.wasm"),
  "generated",
);
