import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { statfsSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { CLI, TINY_MODELS } from "../cli/ossicle.js";

/** Mounts a real file system for one test. `leave` takes all of it but so many blocks, or so many files. */
export function smallDisk() {
  const mounted = realpathSync(mkdtempSync(join(tmpdir(), "ossicle-disk-")));
  const mounting = spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m,nr_inodes=80", "tmpfs", mounted]);
  if (mounting.status !== 0) {
    rmdirSync(mounted);
    throw new Error(`These tests CANNOT RUN: they need Linux, and root to mount. ${mounting.stderr ?? mounting.error}`);
  }
  onTestFinished(() => {
    execFileSync("umount", ["--lazy", mounted]);
    rmdirSync(mounted);
  });
  const [folder, ballast] = [join(mounted, "work"), join(mounted, "ballast")];
  const empty = (path) => (rmSync(path, { recursive: true, force: true }), mkdirSync(path));
  empty(folder);

  const leave = (count, unit = "blocks") => {
    empty(ballast);
    const { bavail, bsize, ffree } = statfsSync(mounted);
    if (unit === "blocks") writeFileSync(join(ballast, "all"), Buffer.alloc((bavail - count) * bsize));
    else for (let file = count; file < ffree; file++) writeFileSync(join(ballast, `${file}`), "");
  };
  const free = () => empty(ballast);
  return { folder, path: (name) => join(folder, name), leave, free, reset: () => (free(), empty(folder)) };
}

export const BLOCK = 4096;

/** Every file below a folder with its bytes. */
export function contentsOf(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

/**
 * Tries `work` with no room, and then with one more block or file each time until it succeeds, so that the disk fills
 * at each of its steps in turn. Resolves to the number of failures, each of which `afterFailure` has judged.
 */
export async function withEverMoreRoom(disk, unit, { prepare, work, afterFailure }, step = 1) {
  for (let failures = 0; ; failures++) {
    disk.reset();
    await prepare();
    const before = contentsOf(disk.folder);
    disk.leave(failures * step, unit);
    const error = await work().then(
      () => undefined,
      (error) => error,
    );
    disk.free();
    if (!error) return failures;
    await afterFailure(error, before);
  }
}

export const NOBODY = 65534;

/** Runs a shell line, in which `ossicle` is the command. */
export function shell({ folder }, line) {
  const env = { PATH: process.env.PATH, OSSICLE_HOME: join(folder, "home"), OSSICLE_MANIFEST: TINY_MODELS };
  // Root with no capabilities is held to owners and modes like anyone, and can still reach a checkout in root's home.
  const commands = `ossicle() { $AS "$0" "$CLI" "$@"; }; unprivileged() { AS="setpriv --bounding-set=-all" "$@"; }`;
  const parameters = ["--norc", "-c", `${commands}; ${line}`, process.execPath];
  const options = { cwd: folder, env: { ...env, CLI }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync("bash", parameters, options);
  return { status, stdout, stderr };
}
