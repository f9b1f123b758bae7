// Puts what the VSIX takes from the repository beside the extension: the wheel and the licence.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
const pipWheel = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "wheel", "../.."];
rmSync("wheel", { recursive: true, force: true });
execFileSync(python, pipWheel, { stdio: "inherit" });
copyFileSync("../../LICENSE", "LICENSE");
