// The status bar item, shown beside documents that Koncovka checks.
import * as vscode from "vscode";
import { DOCUMENTS } from "./client";

const LOOKS = {
  starting: { icon: "loading~spin", tooltip: "Koncovka is starting.", command: undefined },
  on: { icon: "check", tooltip: "Checking Czech. Click to turn off.", command: "koncovka.toggle" },
  off: { icon: "circle-slash", tooltip: "Off. Click to turn on.", command: "koncovka.toggle" },
  missing: {
    icon: "cloud-download",
    tooltip: "Not installed yet. Click to install.",
    command: "koncovka.install",
  },
  failed: { icon: "error", tooltip: "Stopped. Click to restart.", command: "koncovka.restart" },
};

export class Status {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);

  constructor(context: vscode.ExtensionContext) {
    this.item.name = "Koncovka";
    const follower = vscode.window.onDidChangeActiveTextEditor(() => this.followEditor());
    context.subscriptions.push(this.item, follower);
  }

  set(state: keyof typeof LOOKS): void {
    const { icon, tooltip, command } = LOOKS[state];
    Object.assign(this.item, { text: `$(${icon}) Koncovka`, tooltip, command });
    this.followEditor();
  }

  private followEditor(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document && vscode.languages.match(DOCUMENTS, document)) this.item.show();
    else this.item.hide();
  }
}
