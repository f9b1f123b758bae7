// Shell scripts stand in for Python here; the editor test installs with the real one.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { Environments } from "../src/environments";
import { type Machine, thisMachine } from "../src/programs";
import { findPython } from "../src/python";

const scratch = mkdtempSync(path.join(tmpdir(), "koncovka-"));
after(() => rmSync(scratch, { recursive: true }));

function folderOf(scripts: Record<string, string>): string {
  const folder = mkdtempSync(path.join(scratch, "folder-"));
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(path.join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

function machineWith(scripts: Record<string, string>): Machine {
  return { ...thisMachine([]), platform: "linux", env: { PATH: folderOf(scripts) }, home: scratch };
}

test("without Python, the message says where to get it", async () => {
  const machine = machineWith({});
  await assert.rejects(findPython(machine), /needs Python 3\.11 or newer, but none .* package man/);
  await assert.rejects(
    findPython({ ...machine, platform: "win32" }),
    /Install it from python\.org/,
  );
});

test("an old Python is named", async () => {
  await assert.rejects(findPython(machineWith({ python3: "echo 9 True" })), /only Python 3\.9\./);
});

test("without venv, the message names the package", async () => {
  const machine = machineWith({ python3: "echo 12 False" });
  await assert.rejects(findPython(machine), /apt install python3\.12-venv/);
});

test("a good Python is found behind an old and a broken one", async () => {
  const scripts = { python3: "echo 9 True", python: "exit 1", "python3.11": "echo 11 True" };
  assert.equal(path.basename(await findPython(machineWith(scripts))), "python3.11");
});

test("a new wheel outdates the install, and only a successful install replaces it", async () => {
  const [storage, wheels] = [folderOf({}), folderOf({ "koncovka.whl": "old" })];
  const environments = new Environments(storage, wheels);
  const install = (pip: string) => {
    const script = `if [ "$3" = venv ]; then mkdir bin; cp "$0" bin; else ${pip}; fi`;
    const python = path.join(folderOf({ python: script }), "python");
    return environments.install(python, { signal: new AbortController().signal, log() {} });
  };
  const old = await install("true");
  assert.deepEqual(await environments.installed(), { program: old, outdated: false });

  writeFileSync(path.join(wheels, "koncovka.whl"), "new");
  await assert.rejects(install("false"), /Check your internet connection/);
  assert.deepEqual(await environments.installed(), { program: old, outdated: true });

  const program = await install("true");
  assert.deepEqual(await environments.installed(), { program, outdated: false });
  assert.equal(readdirSync(storage).length, 1);
});
