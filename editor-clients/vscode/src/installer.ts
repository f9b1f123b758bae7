// Decides which program runs, and installs the bundled one with a progress notification.
import * as vscode from "vscode";
import { Environments } from "./environments";
import { chosenProgram, findPrograms, type Machine, thisMachine } from "./programs";
import { findPython } from "./python";

export class Installer {
  private readonly environments: Environments;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const wheelFolder = context.asAbsolutePath("wheel");
    this.environments = new Environments(context.globalStorageUri.fsPath, wheelFolder);
  }

  async find(): Promise<string | undefined> {
    const setting = vscode.workspace.getConfiguration("koncovka").inspect<string>("path");
    if (setting?.globalValue) return chosenProgram(setting.globalValue, machine());
    const own = await this.environments.installed();
    if (!own?.outdated) return own?.program ?? findPrograms("koncovka", machine())[0];
    const updated = await this.install("Updating Koncovka").catch((error: Error) => {
      void vscode.window.showWarningMessage(`${error.message} The previous version is running.`);
    });
    return updated ?? own.program;
  }

  /** The new program, unless the user cancels. */
  async install(title = "Installing Koncovka"): Promise<string | undefined> {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, async (progress, cancellation) => {
      const abort = new AbortController();
      cancellation.onCancellationRequested(() => abort.abort());
      const log = (line: string) => {
        this.log.info(line);
        const library = /^Collecting ([\w.-]+)/.exec(line)?.[1];
        if (library) progress.report({ message: `downloading ${library}…` });
        if (line.startsWith("Installing")) progress.report({ message: "unpacking…" });
      };
      progress.report({ message: "preparing Python…" });
      try {
        const python = await findPython(machine());
        return await this.environments.install(python, { signal: abort.signal, log });
      } catch (error) {
        if (!abort.signal.aborted) throw error;
        return undefined;
      }
    });
  }
}

function machine(): Machine {
  return thisMachine(vscode.workspace.workspaceFolders?.map((folder) => folder.uri.fsPath) ?? []);
}
