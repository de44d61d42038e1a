import { spawnSync } from "node:child_process";
import {
  accessSync,
  closeSync,
  constants,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { explainFileError, FileError } from "./file-error.js";
import { temporaryBeside } from "./replace-file.js";

/**
 * Gives a user's file new bytes, if it still holds `asRead`, and keeps its owner, access rights and links. It is
 * replaced in one rename where a twin with all of those can be made, and is otherwise written where it lies.
 * Each step is synchronous, so that nothing comes between the last look at the file and its change.
 */
export async function rewriteDocument(path: string, asRead: Buffer, corrected: Buffer): Promise<void> {
  try {
    const target = realpathSync(path);
    const stats = statSync(target);
    if (!stats.isFile()) throw new FileError(`${path} is not a regular file, and was left alone.`);
    // A rename would replace even a read-only file, and root may write to any.
    if (!(stats.mode & OWNER_MAY_WRITE)) throw new FileError(`${path} is read-only, and was left alone.`);
    accessSync(target, constants.W_OK);
    const change = { path, target, asRead, corrected };
    await uninterrupted(() => {
      if (!replaceByTwin(change, stats)) overwrite(change);
    });
  } catch (error) {
    throw explainFileError(error, `Cannot write ${path}, which is unchanged`);
  }
}

interface Change {
  /** As the user knows it. */
  path: string;
  /** Where its symbolic links lead. */
  target: string;
  asRead: Buffer;
  corrected: Buffer;
}

const OWNER_MAY_WRITE = 0o200;
const PRIVATE = 0o600;
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Node can neither read nor copy an access list or an extended attribute, but these options of `cp` do. */
const COPY_ATTRIBUTES: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ["--attributes-only", "--preserve=mode,ownership,xattr"],
  darwin: ["-p"],
};

/** Returns false, with nothing changed, where a new file could not stand for the old one in every way. */
function replaceByTwin(change: Change, { nlink, uid, gid, mode }: Stats): boolean {
  const options = COPY_ATTRIBUTES[process.platform];
  if (!options || nlink > 1) return false;
  const twin = temporaryBeside(change.target);
  try {
    writeFileSync(twin, "", { flag: "wx", mode: PRIVATE });
    if (spawnSync("/bin/cp", [...options, change.target, twin], { stdio: "ignore" }).status !== 0) return false;
    const made = statSync(twin);
    if (made.uid !== uid || made.gid !== gid || made.mode !== mode) return false;
    writeFileSync(twin, change.corrected, { flush: true });
    requireUnchanged(change);
    renameSync(twin, change.target);
    return true;
  } catch (error) {
    // A file that is mounted on its own, as into a container, cannot be renamed over.
    if ((error as NodeJS.ErrnoException).code === "EBUSY") return false;
    throw error;
  } finally {
    rmSync(twin, { force: true });
  }
}

/** The old bytes lie in a second file for as long as the first may be neither old nor new. */
function overwrite(change: Change): void {
  const { path, target, asRead, corrected } = change;
  const rescue = temporaryBeside(target, "old");
  const descriptor = openSync(target, "r+");
  let isWhole = true;
  try {
    writeFileSync(rescue, asRead, { flag: "wx", mode: PRIVATE, flush: true });
    requireUnchanged(change);
    isWhole = false;
    let hasTouchedOldBytes = false;
    try {
      // What needs more room comes first, so that on most disks a want of it touches no old byte.
      writeFrom(descriptor, corrected, asRead.length);
      hasTouchedOldBytes = true;
      writeFrom(descriptor, corrected.subarray(0, asRead.length), 0);
      endAt(descriptor, corrected.length);
      isWhole = true;
    } catch (error) {
      if (hasTouchedOldBytes) writeFrom(descriptor, asRead, 0);
      endAt(descriptor, asRead.length);
      isWhole = true;
      throw error;
    }
  } catch (error) {
    if (isWhole) throw error;
    throw explainFileError(error, `${path} is half written, and its old text is in ${rescue}`);
  } finally {
    closeSync(descriptor);
    if (isWhole) rmSync(rescue, { force: true });
  }
}

function requireUnchanged({ path, target, asRead }: Change): void {
  if (readFileSync(target).equals(asRead)) return;
  throw new FileError(`${path} changed while it was being checked, and was left alone.`);
}

/** A disk that fills takes part of a write in silence, and refuses the rest with its reason. */
function writeFrom(descriptor: number, bytes: Buffer, start: number): void {
  for (let at = start; at < bytes.length;) at += writeSync(descriptor, bytes, at, bytes.length - at, at);
}

function endAt(descriptor: number, length: number): void {
  ftruncateSync(descriptor, length);
  fsyncSync(descriptor);
}

/** Ctrl+C and the like take effect once `work` is over. */
async function uninterrupted(work: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (received = signal);
  for (const signal of INTERRUPTS) process.on(signal, hold);
  try {
    work();
  } finally {
    // Signals are delivered when the loop polls, which it surely does between two turns.
    await nextTurn();
    await nextTurn();
    for (const signal of INTERRUPTS) process.off(signal, hold);
    // Windows hears of a console that closes as SIGHUP, but cannot send it.
    if (received) process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : received);
  }
}
