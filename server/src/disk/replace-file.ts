import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, chown, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Writes a file of our own making, whole or not at all. A user's document needs `rewriteDocument`. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  const temporary = temporaryBeside(target);
  try {
    await writeFile(temporary, content, { flag: "wx", flush: true, mode: old?.mode });
    if (old) {
      // Only root may give a file away, and some file systems have no modes.
      await chown(temporary, old.uid, old.gid).catch(() => {});
      await chmod(temporary, old.mode).catch(() => {});
    }
    await renamePatiently(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw error;
  }
}

/** On Windows a virus scanner holds new files for a while, and neither they nor their folder can be renamed meanwhile. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  // A file that is in the way is more likely open in a program, which will not let go of it soon.
  const deadline = Date.now() + (existsSync(to) ? PATIENCE_FOR_READER_MS : PATIENCE_FOR_SCANNER_MS);
  for (;;) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isHeld = process.platform === "win32" && HELD.includes((error as NodeJS.ErrnoException).code ?? "");
      if (!isHeld || Date.now() >= deadline) throw error;
    }
    await sleep(RETRY_MS);
  }
}

/** In the same folder, since a rename cannot cross disks, and not named after the file, whose name may be at the limit. */
export function temporaryBeside(path: string, ending = "tmp"): string {
  return join(dirname(path), `.ossicle-${randomBytes(6).toString("hex")}.${ending}`);
}

const HELD = ["EPERM", "EACCES", "EBUSY"];
/** As long as graceful-fs waits, which has seen scanners hold a file for a minute. */
const PATIENCE_FOR_SCANNER_MS = 60_000;
const PATIENCE_FOR_READER_MS = 3000;
const RETRY_MS = 100;
