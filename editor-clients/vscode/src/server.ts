// Starts and stops the server, and tells the user when it cannot run.
import { mkdirSync } from "node:fs";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { createClient } from "./client";
import { Installer } from "./installer";
import { Status } from "./status";

const OFFER =
  "Koncovka needs to install its Czech checker. This downloads some libraries; " +
  "after that it works offline.";
const NO_START =
  'Koncovka did not start. Run "Koncovka: Install or Repair", ' +
  "or check the setting koncovka.path if you use it.";

export class Server {
  private readonly log = vscode.window.createOutputChannel("Koncovka", { log: true });
  private readonly settingsFiles = vscode.workspace.createFileSystemWatcher("**/koncovka.toml");
  private readonly storage: string;
  private readonly installer: Installer;
  private readonly status: Status;
  private client: LanguageClient | undefined;
  private lastChange = Promise.resolve();

  constructor(context: vscode.ExtensionContext) {
    this.storage = context.globalStorageUri.fsPath;
    mkdirSync(this.storage, { recursive: true });
    this.installer = new Installer(context, this.log);
    this.status = new Status(context);
    context.subscriptions.push(this.log, this.settingsFiles);
  }

  get isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  restart(): Promise<void> {
    return this.replace("koncovka.restart", () => this.start());
  }

  install(): Promise<void> {
    return this.replace("koncovka.install", async () => {
      await this.installer.install();
      await this.start();
    });
  }

  async settingsChanged(): Promise<void> {
    if (!this.isRunning) return;
    // With no settings in the notification, the server asks for them.
    await this.client?.sendNotification("workspace/didChangeConfiguration", { settings: {} });
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  // One change at a time, or quick clicks would leave two servers running.
  private replace(retryCommand: string, start: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(async () => {
      this.status.set("starting");
      await this.stop();
      await start().catch((error: Error) => void this.report(error, retryCommand));
    });
    return this.lastChange;
  }

  private async start(): Promise<void> {
    if (!vscode.workspace.getConfiguration("koncovka").get("enabled")) {
      return this.status.set("off");
    }
    const program = await this.installer.find();
    if (!program) return void this.offerInstall();
    this.log.info(`Starting ${program}`);
    const client = createClient(program, this.storage, this.log, this.settingsFiles);
    this.client = client;
    await client.start().catch((error: Error) => this.log.error(error.message));
    if (!client.isRunning()) throw new Error(NO_START);
    this.status.set("on");
    client.onDidChangeState(() => {
      if (client !== this.client || client.isRunning()) return;
      void this.report(new Error("Koncovka has stopped unexpectedly."), "koncovka.restart");
    });
  }

  private async offerInstall(): Promise<void> {
    this.status.set("missing");
    if (await vscode.window.showInformationMessage(OFFER, "Install")) await this.install();
  }

  private async report(error: Error, retryCommand: string): Promise<void> {
    this.status.set("failed");
    this.log.error(error.message);
    const choice = await vscode.window.showErrorMessage(error.message, "Try Again", "Show Log");
    if (choice === "Show Log") this.log.show();
    else if (choice) await vscode.commands.executeCommand(retryCommand);
  }
}
