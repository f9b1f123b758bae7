// Finds a Python that can make Koncovka's environment, or says how to get one.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { findPrograms, type Machine } from "./programs";

const OLDEST_MINOR = 11;
const NAMES = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
// Debian and Ubuntu ship venv without ensurepip, which it needs.
const PROBE = `import sys, importlib.util as u
print(sys.version_info.minor, all(map(u.find_spec, ["venv", "ensurepip"])))`;
const PROBE_MILLISECONDS = 30_000;
const HOW_TO_INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  win32: "Install it from python.org or the Microsoft Store",
  darwin: "Install it from python.org",
};

export async function findPython(machine: Machine): Promise<string> {
  let tooOld: number | undefined;
  let withoutVenv: number | undefined;
  for (const python of NAMES.flatMap((name) => findPrograms(name, machine))) {
    const found = await probe(python, machine.home);
    if (!found) continue;
    if (found.minor < OLDEST_MINOR) tooOld ??= found.minor;
    else if (!found.hasVenv) withoutVenv ??= found.minor;
    else return python;
  }
  if (withoutVenv) {
    throw new Error(
      `Koncovka needs Python's venv module, which Python 3.${withoutVenv} on this computer lacks. ` +
        `On Debian or Ubuntu, run "sudo apt install python3.${withoutVenv}-venv" in a terminal, ` +
        "then try again.",
    );
  }
  const present = tooOld ? `this computer has only Python 3.${tooOld}` : "none was found";
  const how = HOW_TO_INSTALL[machine.platform] ?? "Install it with your system's package manager";
  throw new Error(
    `Koncovka needs Python 3.${OLDEST_MINOR} or newer, but ${present}. ` +
      `${how}, then close VS Code and open it again.`,
  );
}

async function probe(python: string, cwd: string) {
  const options = { cwd, timeout: PROBE_MILLISECONDS, windowsHide: true };
  try {
    const { stdout } = await promisify(execFile)(python, ["-I", "-c", PROBE], options);
    const answer = /^(\d+) (True|False)\s*$/.exec(stdout);
    return answer && { minor: Number(answer[1]), hasVenv: answer[2] === "True" };
  } catch {
    return null; // Python 2, or the stand-in that Windows has for a missing Python
  }
}
