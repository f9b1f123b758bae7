// The extension's own Python environments. Each install makes a new one, so that a failed or
// simultaneous install never damages the one in use.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { canRun } from "./programs";

const PREFIX = "environment-";
const STAMP = "wheel.sha256"; // written last, so it also marks a finished install
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;
const PIP_INSTALL = ["-m", "pip", "install", "--prefer-binary", "--no-compile", "--no-input"];

export interface Watcher {
  signal: AbortSignal;
  log(line: string): void;
}

export class Environments {
  constructor(
    private readonly storage: string,
    private readonly wheelFolder: string,
  ) {}

  /** The installed program, and whether it came from another wheel than the bundled one. */
  async installed(): Promise<{ program: string; outdated: boolean } | undefined> {
    const usable = this.folders().filter((f) => stampOf(f) && canRun(programIn(f, "python")));
    if (!usable[0]) return undefined;
    const digest = await this.digest();
    const current = usable.find((folder) => stampOf(folder) === digest);
    return { program: programIn(current ?? usable[0], "koncovka"), outdated: !current };
  }

  async install(python: string, watcher: Watcher): Promise<string> {
    const replaced = this.folders().filter(
      (folder) => stampOf(folder) || Date.now() - statSync(folder).mtimeMs > ABANDONED_MILLISECONDS,
    );
    const folder = await mkdtemp(path.join(this.storage, PREFIX));
    try {
      await run(python, ["-m", "venv", folder], folder, watcher);
      // Always by its file: the name "koncovka" on a public index is not ours.
      await run(programIn(folder, "python"), [...PIP_INSTALL, this.wheel()], folder, watcher);
      await writeFile(path.join(folder, STAMP), await this.digest());
    } catch (error) {
      await remove([folder]);
      throw error;
    }
    await remove(replaced);
    return programIn(folder, "koncovka");
  }

  private folders(): string[] {
    const names = readdirSync(this.storage).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => path.join(this.storage, name));
  }

  private wheel(): string {
    const name = readdirSync(this.wheelFolder).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error("This copy of the extension was built without its wheel.");
    return path.join(this.wheelFolder, name);
  }

  private async digest(): Promise<string> {
    const wheel = await readFile(this.wheel());
    return createHash("sha256").update(wheel).digest("hex");
  }
}

function stampOf(folder: string): string | undefined {
  const stamp = path.join(folder, STAMP);
  return existsSync(stamp) ? readFileSync(stamp, "utf8") : undefined;
}

function programIn(folder: string, name: string): string {
  return path.join(folder, process.platform === "win32" ? `Scripts/${name}.exe` : `bin/${name}`);
}

// Windows refuses while another window runs the program; the next install tries again.
async function remove(folders: string[]): Promise<void> {
  await Promise.allSettled(folders.map((f) => rm(f, { recursive: true, maxRetries: 3 })));
}

function run(python: string, args: string[], cwd: string, watcher: Watcher): Promise<void> {
  const child = spawn(python, ["-I", ...args], { cwd, signal: watcher.signal, windowsHide: true });
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", watcher.log);
  }
  const failure = "Koncovka could not be installed. Check your internet connection and try again.";
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (status) => (status === 0 ? resolve() : reject(new Error(failure))));
  });
}
