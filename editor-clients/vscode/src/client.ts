// The connection to `koncovka serve`.
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { serverSettings } from "./settings";

const LANGUAGES = ["plaintext", "markdown", "latex", "tex", "html", "git-commit"];
// Schemes are named so that a file's copy in version control does not repeat its findings.
export const DOCUMENTS = [
  ...["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
  { scheme: "vscode-scm", language: "scminput" },
];

export function createClient(
  command: string,
  cwd: string,
  outputChannel: vscode.LogOutputChannel,
  fileEvents: vscode.FileSystemWatcher,
): LanguageClient {
  const settings = () =>
    serverSettings(vscode.workspace.getConfiguration("koncovka"), vscode.workspace.isTrusted);
  return new LanguageClient(
    "koncovka",
    "Koncovka",
    // By default it would start in the workspace, whose files can steer Python and its launchers.
    { command, args: ["serve"], options: { cwd } },
    {
      documentSelector: DOCUMENTS,
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      synchronize: { fileEvents },
      markdown: { isTrusted: false, supportHtml: false },
      middleware: { workspace: { configuration: ({ items }) => items.map(settings) } },
    },
  );
}
