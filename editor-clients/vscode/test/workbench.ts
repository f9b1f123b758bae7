// Drives VS Code, served by code-server, in headless Chromium.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Page } from "playwright-core";
import { findPrograms, thisMachine } from "../src/programs";

const TIMEOUT = 90_000;
const SCREEN = { viewport: { width: 860, height: 480 }, deviceScaleFactor: 1.5 };
const CODE_SERVER = process.env.CODE_SERVER ?? "code-server";
const FLAGS = ["--user-data-dir", path.resolve("user"), "--extensions-dir", path.resolve("added")];
const SERVE = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check";

export function write(file: string, content: string | object, mode?: number): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), { mode });
}

export async function eventually(observe: () => unknown, expected: unknown): Promise<void> {
  for (const deadline = Date.now() + TIMEOUT; ; await sleep(200)) {
    try {
      return assert.deepEqual(await observe(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A learner's machine: it has Python, and no koncovka. */
function learnersEnvironment(): NodeJS.ProcessEnv {
  const folders = [path.resolve("bin"), path.dirname(CODE_SERVER), "/usr/bin", "/bin"];
  const noMarketplace = { EXTENSIONS_GALLERY: "{}" };
  return { ...process.env, ...noMarketplace, HOME: path.resolve("home"), PATH: folders.join(":") };
}

export function setUpMachine(vsix: string): void {
  const python = execFileSync("python", ["-c", "import sys; print(sys._base_executable, end='')"]);
  for (const folder of ["bin", "home"]) mkdirSync(folder);
  symlinkSync(python, "bin/python3");
  execFileSync(CODE_SERVER, [...FLAGS, "--install-extension", vsix], {
    env: learnersEnvironment(),
  });
}

export class Workbench {
  page!: Page;
  private browser?: Browser;
  private server?: ChildProcess;

  async start(folder: string, file: string, trusted: boolean): Promise<void> {
    const flags = [
      ...FLAGS,
      ...SERVE.split(" "),
      ...(trusted ? ["--disable-workspace-trust"] : []),
    ];
    const server = spawn(CODE_SERVER, flags, { env: learnersEnvironment(), detached: true });
    this.server = server;
    let log = "";
    for (const output of [server.stdout, server.stderr]) output.on("data", (text) => (log += text));
    const address = () => /listening on (http:\S+)/.exec(log)?.[1];
    await eventually(() => (address() ? "listening" : log), "listening");
    this.browser = await chromium.launch({
      executablePath: findPrograms("chromium", thisMachine([]))[0],
      args: ["--disable-gpu", "--disable-quic"],
    });
    this.page = await this.browser.newPage(SCREEN);
    this.page.setDefaultTimeout(TIMEOUT);
    await this.page.route(
      (url) => url.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await this.page.goto(`${address()}?${new URLSearchParams({ folder: path.resolve(folder) })}`);
    await this.open(file);
  }

  async open(file: string): Promise<void> {
    await this.page.locator(".explorer-folders-view").getByText(file).dblclick();
    await this.editor.locator(".view-line").first().waitFor();
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (!this.server?.pid || this.server.exitCode !== null || this.server.signalCode) return;
    process.kill(-this.server.pid, "SIGKILL");
    await once(this.server, "exit");
  }

  get editor() {
    return this.page.locator(".editor-instance .monaco-editor");
  }

  get status() {
    return this.page.locator(".statusbar-item", { hasText: "Koncovka" });
  }

  notification(text: string) {
    return this.page.locator(".notifications-toasts .notification-list-item", { hasText: text });
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list").getByText(title, { exact: true }).first().click();
  }

  async replaceText(text: string): Promise<void> {
    await this.editor.click();
    await this.page.keyboard.press("Control+A");
    await this.page.keyboard.insertText(text);
  }

  async text(): Promise<string> {
    const lines = await this.editor
      .locator(".view-line")
      .evaluateAll((all) =>
        all
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .map((line) => line.textContent),
      );
    return lines.join("\n").replaceAll("\u00a0", " ").replace(/ +$/gm, "");
  }

  /** The characters that are drawn above each squiggle, from the top left. */
  underlined(editor = this.editor): Promise<string[]> {
    return editor.evaluate((root) => {
      const letters: [string, DOMRect][] = [];
      const texts = document.createTreeWalker(
        root.querySelector(".view-lines")!,
        NodeFilter.SHOW_TEXT,
      );
      for (let node; (node = texts.nextNode());) {
        node.textContent!.split("").forEach((letter, index) => {
          const range = new Range();
          range.setStart(node!, index);
          range.setEnd(node!, index + 1);
          letters.push([letter, range.getBoundingClientRect()]);
        });
      }
      const holds = (box: DOMRect, { x, y, width, height }: DOMRect) =>
        box.left < x + width / 2 &&
        x + width / 2 < box.right &&
        box.top < y + height / 2 &&
        y + height / 2 < box.bottom;
      return [...root.querySelectorAll(".squiggly-warning")]
        .map((squiggle) => squiggle.getBoundingClientRect())
        .sort((a, b) => a.top - b.top || a.left - b.left)
        .map((box) => letters.flatMap(([letter, at]) => (holds(box, at) ? letter : [])).join(""));
    });
  }

  /** Puts the cursor in the last underlined word, and opens its hover. */
  async hover() {
    await this.editor.click();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.press("Shift+F8");
    await this.editor.locator(".marker-widget").waitFor();
    await this.page.keyboard.press("Escape");
    await this.page.keyboard.press("Control+K");
    await this.page.keyboard.press("Control+I");
    return this.editor.locator(".monaco-hover:visible");
  }
}
