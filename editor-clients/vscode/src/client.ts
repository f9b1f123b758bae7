// The connection to `koncovka serve`.
import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient } from "vscode-languageclient/node";
import { serverSettings } from "./settings";

const LANGUAGES = ["plaintext", "markdown", "latex", "tex", "html", "git-commit"];
// Schemes are named so that a file's copy in version control does not repeat its findings.
export const DOCUMENTS = [
  ...["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
  { scheme: "vscode-scm", language: "scminput" },
];

// The library's notifications speak of connections and requests, so they go only to the log.
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export function createClient(
  command: string,
  cwd: string,
  outputChannel: vscode.LogOutputChannel,
  fileEvents: vscode.FileSystemWatcher,
): LanguageClient {
  const settings = () =>
    serverSettings(vscode.workspace.getConfiguration("koncovka"), vscode.workspace.isTrusted);
  return new QuietClient(
    "koncovka",
    "Koncovka",
    // By default it would start in the workspace, whose files can steer Python and its launchers.
    { command, args: ["serve"], options: { cwd } },
    {
      documentSelector: DOCUMENTS,
      outputChannel,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed: () => ({ action: CloseAction.DoNotRestart }),
      },
      synchronize: { fileEvents },
      markdown: { isTrusted: false, supportHtml: false },
      middleware: { workspace: { configuration: ({ items }) => items.map(settings) } },
    },
  );
}
