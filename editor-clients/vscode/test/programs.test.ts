import assert from "node:assert/strict";
import { test } from "node:test";
import { chosenProgram, findPrograms, type Machine } from "../src/programs";

function linux(PATH: string, programs: string[], more: Partial<Machine> = {}): Machine {
  const files = { canRun: (file: string) => programs.includes(file), realPath: String };
  return { platform: "linux", env: { PATH }, home: "/me", workspaces: [], ...files, ...more };
}

test("PATH comes first, then the folders of pipx and uv", () => {
  const programs = ["/bin/koncovka", "/uv/koncovka", "/me/.local/bin/koncovka"];
  const env = { PATH: "/empty:/bin:/bin", UV_TOOL_BIN_DIR: "/uv" };
  assert.deepEqual(findPrograms("koncovka", linux("", programs, { env })), programs);
});

test("the current folder is never searched", () => {
  const machine = linux(":.:bin", ["koncovka", "./koncovka", "bin/koncovka"]);
  assert.deepEqual(findPrograms("koncovka", machine), []);
});

test("a workspace's program is skipped, even on PATH or behind a link", () => {
  const programs = ["/me/essay/bin/koncovka", "/link/koncovka", "/me/essay2/koncovka"];
  const machine = linux("/me/essay/bin:/link:/me/essay2", programs, {
    workspaces: ["/me/essay"],
    realPath: (file) => file.replace("/link", "/me/essay/bin"),
  });
  assert.deepEqual(findPrograms("koncovka", machine), ["/me/essay2/koncovka"]);
});

test("the user's programs are found when the workspace is the home folder", () => {
  const programs = ["/me/.local/bin/koncovka"];
  assert.deepEqual(
    findPrograms("koncovka", linux("", programs, { workspaces: ["/me"] })),
    programs,
  );
});

test("on Windows, only an .exe outside the workspace and the current folder is found", () => {
  const machine = linux('.;C:bin;c:\\essay\\Scripts;"D:\\My Tools"', [], {
    platform: "win32",
    home: "C:\\Me",
    workspaces: ["C:\\Essay"],
    canRun: () => true,
  });
  const expected = ["D:\\My Tools\\koncovka.exe", "C:\\Me\\.local\\bin\\koncovka.exe"];
  assert.deepEqual(findPrograms("koncovka", machine), expected);
});

test("the setting takes a full path, and is named when wrong", () => {
  const machine = linux("/bin", ["/me/koncovka", "koncovka", "/bin/koncovka"]);
  assert.equal(chosenProgram("~/koncovka", machine), "/me/koncovka");
  assert.throws(() => chosenProgram("koncovka", machine), /koncovka\.path/);
  assert.throws(() => chosenProgram("/gone/koncovka", machine), /koncovka\.path/);
});
