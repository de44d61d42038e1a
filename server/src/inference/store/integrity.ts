import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync, type Stats } from "node:fs";
import { writeFile } from "node:fs/promises";
import * as z from "zod";
import { once } from "../../memo.js";
import { UserError } from "../../user-error.js";
import type { PinnedFile } from "../manifest.js";

/**
 * What is known of a file without reading it. Beside each installed file lies a stamp: the verdict of the last time it
 * was hashed, and its modification time then. So a load costs a `stat`, and a file written to since is `unchecked`.
 */
export function recallFile(path: string, pin: PinnedFile): "intact" | "damaged" | "unchecked" {
  const status = fileStatus(path);
  if (status?.size !== pin.bytes) return "damaged";
  const stamp = [unsavedStamps.get(path), readStamp(path)].find((known) => known?.modifiedMs === status.mtimeMs);
  if (!stamp) return "unchecked";
  return stamp.intact ? "intact" : "damaged";
}

/** Hashes the file only if it has changed since it was last hashed. */
export async function isIntact(path: string, pin: PinnedFile): Promise<boolean> {
  const verdict = recallFile(path, pin);
  return verdict === "unchecked" ? examineFile(path, pin) : verdict === "intact";
}

/** Hashes an installed file and stamps it with the verdict, which it returns. */
export async function examineFile(path: string, pin: PinnedFile, reading?: ReadOptions): Promise<boolean> {
  const status = fileStatus(path);
  if (status?.size !== pin.bytes) return false;
  const intact = await matchesPin(path, pin, reading);
  if (recallFile(path, pin) !== (intact ? "intact" : "damaged")) await stampFile(path, status, intact);
  return intact;
}

export async function stampFile(path: string, status: Stats, intact: boolean): Promise<void> {
  const stamp = { modifiedMs: status.mtimeMs, intact };
  try {
    // A torn stamp costs one more hashing and nothing else, so this needs neither the lock nor an atomic write.
    await writeFile(path + STAMP_SUFFIX, JSON.stringify(stamp));
    unsavedStamps.delete(path);
  } catch {
    unsavedStamps.set(path, stamp);
  }
}

export interface ReadOptions {
  signal?: AbortSignal;
  onBytes?: (done: number) => void;
}

export async function matchesPin(
  path: string,
  pin: PinnedFile,
  { signal, onBytes }: ReadOptions = {},
): Promise<boolean> {
  if (fileStatus(path)?.size !== pin.bytes) return false;
  const hash = createHash("sha256");
  const stream = createReadStream(path, { signal, highWaterMark: READ_CHUNK_BYTES });
  try {
    for await (const chunk of stream) {
      hash.update(chunk);
      onBytes?.(stream.bytesRead);
    }
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new UserError(`${path} cannot be read: ${message}`) : error;
  }
  return hash.digest("hex") === pin.sha256;
}

/** Undefined unless there is a file at `path`. */
export function fileStatus(path: string): Stats | undefined {
  try {
    const status = statSync(path);
    return status.isFile() ? status : undefined;
  } catch {
    return undefined;
  }
}

/** Hashing this much takes a few milliseconds, so the language server stays quick meanwhile. */
export const READ_CHUNK_BYTES = 1 << 20;
const STAMP_SUFFIX = ".stamp";
const stampSchema = once(() => z.object({ modifiedMs: z.number(), intact: z.boolean() }));
type Stamp = z.infer<ReturnType<typeof stampSchema>>;

/** In a read-only store a verdict lasts as long as the process. */
const unsavedStamps = new Map<string, Stamp>();

function readStamp(path: string): Stamp | undefined {
  try {
    return stampSchema().parse(JSON.parse(readFileSync(path + STAMP_SUFFIX, "utf8")));
  } catch {
    return undefined;
  }
}
