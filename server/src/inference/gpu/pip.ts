import { execFile } from "node:child_process";
import { readdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { makeFolder } from "../../disk/make-folder.js";
import { UserError } from "../../user-error.js";
import { fileStatus } from "../store/integrity.js";
import { beginPhase, type Supervision } from "../store/progress.js";
import { PIP_SELECTION, type Wheel } from "./wheels.js";

/** Fetches a wheel into `folder` with the user's own pip, which knows their index, proxy and certificates. */
export async function downloadWheel(
  wheel: Wheel,
  folder: string,
  options: Supervision & { proxy?: string },
): Promise<void> {
  const { signal, proxy } = options;
  makeFolder(folder);
  const settings = {
    // Python imports from the current folder, so that must be ours and never a workspace.
    cwd: folder,
    // The system's temporary folder may be too small, and a kill would leave the wheel there for good.
    env: { ...process.env, TMPDIR: resolve(folder), ...(proxy && { PIP_PROXY: proxy }) },
    signal,
  };
  const [program, ...leading] = await findPip(settings);
  await writeFile(
    join(folder, REQUIREMENTS),
    `${wheel.project}==${wheel.version} --hash=sha256:${wheel.file.sha256}\n`,
  );
  const report = beginPhase(options, wheel.project, "download", wheel.file.bytes);
  // pip's own progress has no form that all of its versions share, so the growing file is watched instead.
  const watcher = setInterval(async () => report(await bytesSoFar(folder, wheel)), WATCH_INTERVAL_MS);
  try {
    await run(program, [...leading, "download", ...PIP_OPTIONS, ...PIP_SELECTION], settings);
    report(wheel.file.bytes);
  } catch (error) {
    signal?.throwIfAborted();
    const { stderr, message } = error as Error & { stderr?: string };
    const said = (stderr?.trim() || message).split("\n").slice(-LINES_QUOTED).join("\n");
    throw new UserError(`pip could not download ${wheel.project} ${wheel.version}. It said:\n${said}`);
  } finally {
    clearInterval(watcher);
  }
}

const run = promisify(execFile);

const REQUIREMENTS = "requirements.txt";
const PIP_OPTIONS = [
  `--requirement=${REQUIREMENTS}`,
  "--require-hashes",
  "--dest=.",
  "--no-cache-dir",
  "--no-input",
  "--disable-pip-version-check",
  "--quiet",
];
const PIP_COMMANDS = [["python3", "-m", "pip"], ["pip3"], ["pip"]];
const WATCH_INTERVAL_MS = 500;
const LINES_QUOTED = 6;

async function findPip(settings: { cwd: string; signal?: AbortSignal }): Promise<string[]> {
  for (const [program, ...leading] of PIP_COMMANDS) {
    try {
      await run(program, [...leading, "--version"], settings);
      return [program, ...leading];
    } catch {
      settings.signal?.throwIfAborted();
    }
  }
  throw new UserError(
    "Setting up CUDA needs pip, and none was found. Install it (python3-pip on Debian and Ubuntu), or fetch the " +
      "wheels on another machine and run `ossicle gpu install --from DIR`.",
  );
}

async function bytesSoFar(folder: string, wheel: Wheel): Promise<number> {
  // pip makes and deletes folders while this looks.
  const paths = await readdir(folder, { recursive: true }).catch(() => []);
  const copies = paths.filter((path) => path.endsWith(wheel.file.name));
  return Math.max(0, ...copies.map((path) => fileStatus(join(folder, path))?.size ?? 0));
}
