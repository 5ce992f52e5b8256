import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestContext } from "node:test";

/** A folder that lasts as long as one test. */
export class Workspace {
  private readonly folder = mkdtempSync(path.join(os.tmpdir(), "abgram-workspace-"));

  constructor(test: TestContext) {
    test.after(() => {
      rmSync(this.folder, { recursive: true });
    });
  }

  path(name: string): string {
    return path.join(this.folder, name);
  }

  write(name: string, text: string, mode = 0o644): string {
    const file = this.path(name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode });
    return file;
  }

  writeScript(name: string, body: string): string {
    return this.write(name, `#!/usr/bin/env bash\n${body}\n`, 0o755);
  }
}
