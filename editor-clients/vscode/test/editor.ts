// The installed VSIX, as a learner meets it. Run by .ci/editors, in an empty folder.
// Set SCREENSHOT to a file's full path to get the picture for the docs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { eventually, setUpMachine, Workbench, write } from "./workbench";

const EXTENSION = path.resolve(__dirname, "../..");
const STORAGE = "user/User/globalStorage/koncovka.koncovka";
const MACHINE_SETTINGS = "user/Machine/settings.json";
const INSTALL_TIMEOUT = { timeout: 400_000 };
const SENTENCE = "Včera jsem byl v Praha.";
const LETTER = `Ahoj babičko,

už měsíc jsem v Praha. Bydlim v malém bytě a ráno piju kávu s mléko.
Moje sestra studuje na univerzita a moc se jí tu líbí.`;
const USER_SETTINGS = {
  "security.workspace.trust.startupPrompt": "never",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "git.decorations.enabled": false,
  "scm.countBadge": "off",
  "editor.hover.above": false,
  "editor.occurrencesHighlight": "off",
};

const code = new Workbench();
const underlines = (...words: string[]) => eventually(() => code.underlined(), words);
const holds = (text: string) => eventually(() => code.text(), text);
const statusIs = (icon: string) => code.status.locator(`.codicon-${icon}`).waitFor(INSTALL_TIMEOUT);
let failed = false;

// Each step builds on the last, so after a failure the rest would only time out.
function step(name: string, body: () => Promise<void>): void {
  test(name, async (context) => {
    if (failed) return context.skip();
    await body().catch(async (error) => {
      failed = true;
      if (process.env.SCREENSHOT) await code.page.screenshot({ path: process.env.SCREENSHOT });
      context.diagnostic(await code.page.locator("body").innerText());
      throw error;
    });
  });
}

before(async () => {
  setUpMachine(path.join(EXTENSION, "koncovka.vsix"));
  write("user/User/settings.json", USER_SETTINGS);
  write(MACHINE_SETTINGS, {});
  write("essay/dopis.txt", SENTENCE);
  write("essay/koncovka", `#!/bin/sh\ntouch '${path.resolve("ran")}'\n`, 0o755);
  write("essay/.vscode/settings.json", { "koncovka.path": path.resolve("essay/koncovka") });
  execFileSync("git", ["init", "--quiet", "essay"]);
  await code.start("essay", "dopis.txt", true);
});
after(() => code.stop());
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => void code.stop().finally(() => process.exit(1)));
}

step("one click installs the bundled wheel; the workspace's program never runs", async () => {
  await code.notification("needs to install").getByRole("button", { name: "Install" }).click();
  await code.notification("Installing Koncovka").waitFor();
  await statusIs("check");
  await underlines("Praha");
  assert(!existsSync("ran"), "the workspace's program ran");
});

step("the hover gives the reason and the table", async () => {
  const hover = await code.hover();
  await hover.getByText("locative (6th case): Praze").waitFor();
  await hover.locator("table td", { hasText: "Prahou" }).waitFor();
  assert.match(await hover.locator("table strong").innerText(), /^▸ Pra/);
});

step("the first quick fix gives Praze", async () => {
  await code.page.keyboard.press("Escape");
  await code.page.keyboard.press("Control+.");
  await code.page.locator(".action-widget").getByText("Ignore this finding").waitFor();
  await code.page.keyboard.press("Enter");
  await holds("Včera jsem byl v Praze.");
  await underlines();
});

step("a marked lemma completes to its form", async () => {
  await code.replaceText("Byl jsem v #Praha");
  await code.page.keyboard.press("Control+Space");
  await code.page.locator(".suggest-widget .focused", { hasText: "Praze" }).waitFor();
  await code.page.keyboard.press("Enter");
  await holds("Byl jsem v Praze");
});

step("koncovka.toml takes effect at once, and the editor's settings outrank it", async () => {
  await code.replaceText("Bydlim v Praha.");
  await underlines("Bydlim", "Praha");
  write("essay/koncovka.toml", "codes = { diacritics = false }");
  await underlines("Praha");
  write("essay/.vscode/settings.json", { "koncovka.codes": { diacritics: true } });
  await underlines("Bydlim", "Praha");
  rmSync("essay/koncovka.toml");
});

step("the status item turns checking off and on", async () => {
  await code.status.click();
  await statusIs("circle-slash");
  await underlines();
  await code.status.click();
  await underlines("Bydlim", "Praha");
});

step("a wrong koncovka.path and a broken program each give one plain message", async () => {
  write(MACHINE_SETTINGS, { "koncovka.path": "~/koncovka" });
  await code.notification("full path of a program").waitFor();
  await underlines();
  write("home/koncovka", "#!/bin/sh\nexit 1\n", 0o755);
  await code.notification("full path").getByRole("button", { name: "Try Again" }).click();
  await code.notification("did not start").waitFor();
  await eventually(() => code.notification("Koncovka").count(), 1);
});

step("the program of koncovka.path runs, and restarts after a crash", async () => {
  const serve = `PATH='${process.env.PATH}' exec koncovka "$@"`;
  write("home/koncovka", `#!/bin/sh\necho $$ >~/pid\n${serve}\n`);
  await code.command("Koncovka: Restart");
  await underlines("Bydlim", "Praha");
  assert.equal(await code.notification("wrong setting").count(), 0);
  process.kill(Number(readFileSync("home/pid", "utf8")));
  await underlines();
  await code.notification("has stopped").getByRole("button", { name: "Try Again" }).click();
  await underlines("Bydlim", "Praha");
});

step("fix all applies the certain fixes of the chosen model", async () => {
  execFileSync("python", [path.join(EXTENSION, "../certain_model.py"), "home/model"]);
  write(MACHINE_SETTINGS, { "koncovka.model": "~/model", "koncovka.words": ["Bydlim"] });
  await underlines("Praha");
  await code.replaceText("Byl jsem v Praha.\n\nJsem tady bez auto.");
  await underlines("Praha", "auto");
  await code.command("Koncovka: Apply All Certain Fixes");
  await holds("Byl jsem v Praze.\n\nJsem tady bez auta.");
  await code.command("Koncovka: Apply All Certain Fixes");
  await code.notification("no certain fixes").waitFor();
  write(MACHINE_SETTINGS, {});
});

step("a longer text has its findings", async () => {
  await code.replaceText(LETTER);
  await eventually(async () => (await code.underlined()).includes("Bydlim"), true);
  if (!process.env.SCREENSHOT) return;
  await code.command("Notifications: Clear All Notifications");
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.page.keyboard.press("Control+S");
  await (await code.hover()).locator("table").waitFor();
  await code.page.screenshot({ path: process.env.SCREENSHOT, animations: "disabled" });
});

step("an untitled buffer and the commit box are checked", async () => {
  await code.command("File: New Untitled Text File");
  await holds("");
  await code.replaceText(SENTENCE);
  await underlines("Praha");
  await code.page.keyboard.press("Control+Shift+G");
  const box = code.page.locator(".scm-editor .monaco-editor");
  await box.click();
  await code.page.keyboard.insertText(SENTENCE);
  await eventually(() => code.underlined(box), ["Praha"]);
});

step("an update reinstalls by itself", async () => {
  await code.stop();
  const stamp = () => path.join(STORAGE, readdirSync(STORAGE).join(), "wheel.sha256");
  const digest = readFileSync(stamp(), "utf8");
  write(stamp(), "of an older wheel");
  write("download/notes.md", `„${SENTENCE}“ – ěščřžýáíéůúťďňó\n\n\`Byl jsem v Praha.\``);
  write("download/control.ini", SENTENCE);
  write("download/koncovka.toml", 'model = "no-such-folder"');
  await code.start("download", "notes.md", false);
  await statusIs("check");
  assert.equal(readFileSync(stamp(), "utf8"), digest);
});

step("Restricted Mode keeps the built-in model, and boxes no Czech letters", async () => {
  await code.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  await underlines("Praha");
  const boxes = code.editor.locator(".unicode-highlight");
  assert.equal(await boxes.count(), 0);
  await code.open("control.ini"); // where VS Code's own default still holds
  await boxes.first().waitFor();
});
