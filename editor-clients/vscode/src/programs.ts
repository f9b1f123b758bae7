// Finds programs by their full path, because Windows would look for a bare name in the current folder.
import { accessSync, constants, lstatSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  workspaces: string[];
  canRun(file: string): boolean;
  realPath(file: string): string;
}

export function thisMachine(workspaces: string[]): Machine {
  const { platform, env } = process;
  return { platform, env, home: homedir(), workspaces, canRun, realPath };
}

export function canRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return !lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}

function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return file;
  }
}

/** The program of the `koncovka.path` setting. A wrong path is reported, not replaced. */
export function chosenProgram(setting: string, machine: Machine): string {
  const file = withHome(setting, machine.home);
  if (pathsOf(machine).isAbsolute(file) && machine.canRun(file)) return file;
  throw new Error("The setting koncovka.path must be empty, or the full path of a program.");
}

export function withHome(file: string, home: string): string {
  return file.replace(/^~(?=[/\\])/, () => home);
}

/** Every program of that name on PATH or in the usual places, except those of a workspace. */
export function findPrograms(name: string, machine: Machine): string[] {
  const paths = pathsOf(machine);
  const holds = (folder: string, file: string) => {
    const way = paths.relative(folder, file);
    return way.split(paths.sep)[0] !== ".." && !paths.isAbsolute(way);
  };
  // Opening the home folder does not make the user's own programs foreign.
  const foreign = machine.workspaces
    .filter((folder) => !holds(folder, machine.home))
    .flatMap((folder) => [folder, machine.realPath(folder)]);
  const isForeign = (file: string) => foreign.some((folder) => holds(folder, file));
  const files = searchedFolders(machine)
    .filter((folder) => paths.isAbsolute(folder))
    .map((folder) => paths.join(folder, machine.platform === "win32" ? `${name}.exe` : name));
  return [...new Set(files)].filter(
    (file) => machine.canRun(file) && !isForeign(file) && !isForeign(machine.realPath(file)),
  );
}

// An editor started from the desktop often lacks the folders of pipx, uv and Homebrew on its PATH.
function searchedFolders(machine: Machine): string[] {
  const { env, home, platform } = machine;
  const paths = pathsOf(machine);
  return [
    ...(env.PATH ?? "").split(paths.delimiter).map((folder) => folder.replace(/^"|"$/g, "")),
    ...[env.PIPX_BIN_DIR, env.UV_TOOL_BIN_DIR, env.XDG_BIN_HOME].map((folder) => folder ?? ""),
    paths.join(home, ".local", "bin"),
    ...(platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : []),
  ];
}

function pathsOf(machine: Machine): path.PlatformPath {
  return machine.platform === "win32" ? path.win32 : path.posix;
}
