// The entry point: commands and events.
import * as vscode from "vscode";
import { Server } from "./server";

const FIX_ALL = "source.fixAll.koncovka";
let server: Server;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  context.subscriptions.push(
    vscode.commands.registerCommand("koncovka.toggle", toggle),
    vscode.commands.registerCommand("koncovka.fixAll", fixAll),
    vscode.commands.registerCommand("koncovka.restart", () => server.restart()),
    vscode.commands.registerCommand("koncovka.install", () => server.install()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.settingsChanged()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      const changed = (section: string) => event.affectsConfiguration(section);
      if (changed("koncovka.enabled") || changed("koncovka.path")) await server.restart();
      else if (changed("koncovka")) await server.settingsChanged();
    }),
  );
  void server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}

async function toggle(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("koncovka");
  const forUser = settings.inspect("enabled")?.workspaceValue === undefined;
  await settings.update("enabled", !settings.get("enabled"), forUser);
}

async function fixAll(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new vscode.Range(0, 0, 0, 0),
    FIX_ALL,
  );
  if (action?.edit) return void (await vscode.workspace.applyEdit(action.edit));
  void vscode.window.showInformationMessage(
    server.isRunning
      ? "Koncovka has no certain fixes here. Use Quick Fix on any word that is underlined."
      : "Koncovka is not running. Click it in the status bar.",
  );
}
