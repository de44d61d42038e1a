import { createReadStream, createWriteStream } from "node:fs";
import { open, rm, stat, statfs } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { renamePatiently } from "../../disk/replace-file.js";
import { UserError } from "../../user-error.js";
import { formatBytes } from "./format-bytes.js";
import { READ_CHUNK_BYTES, stampFile, type ReadOptions } from "./integrity.js";
import { PARTIAL_SUFFIX } from "./layout.js";

/** Refuses at once what would otherwise fail after a long download. */
export async function requireSpace(folder: string, neededBytes: number): Promise<void> {
  const { bavail, bsize, blocks } = await statfs(folder);
  // Some network file systems report no size at all.
  if (blocks === 0 || bavail * bsize >= neededBytes) return;
  throw new UserError(
    `There is not enough disk space in ${folder}: ${formatBytes(neededBytes)} is needed, and ` +
      `${formatBytes(bavail * bsize)} is free.`,
  );
}

export function isOutOfSpace(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

/** Turns what the file system says into a message for the user. Any other error is returned as it is. */
export function explainDiskError(error: unknown, folder: string): unknown {
  const { code, syscall, message } = (error ?? {}) as NodeJS.ErrnoException;
  if (isOutOfSpace(error)) {
    const cause = code === "EFBIG" ? "a file is larger than is allowed there" : "the disk is full";
    return new UserError(`There is not enough disk space in ${folder}: ${cause} (${code}).`);
  }
  // Windows neither deletes nor renames the weights of a model that is loaded.
  const isHeld = process.platform === "win32" && (code === "EPERM" || code === "EBUSY");
  const advice = isHeld ? ". If an editor is using the models, close it and try again." : "";
  return syscall ? new UserError(`Cannot write to ${folder}: ${message}${advice}`) : error;
}

export async function copyFile(source: string, destination: string, { signal, onBytes }: ReadOptions): Promise<void> {
  // Streams, unlike fs.copyFile, can be cancelled, and do not carry over the read-only mode of a source on a disc.
  const input = createReadStream(source, { highWaterMark: READ_CHUNK_BYTES });
  const copying = pipeline(input, createWriteStream(destination), { signal });
  input.on("data", () => onBytes?.(input.bytesRead));
  await copying;
}

/** Finishes a file whose hash has just been found right. */
export async function sealFile(path: string): Promise<void> {
  await flushFile(path);
  await stampFile(path, await stat(path), true);
}

/** Without this, a power cut could keep a rename and lose the bytes that were renamed. */
export async function flushFile(path: string): Promise<void> {
  const handle = await open(path, "r+");
  await handle.sync().finally(() => handle.close());
}

/** Makes the finished `folder.partial` visible as `folder`, in place of a damaged one. */
export async function publishFolder(folder: string): Promise<void> {
  await deleteFolder(folder);
  await renamePatiently(folder + PARTIAL_SUFFIX, folder);
}

export async function deleteFolder(folder: string): Promise<void> {
  // On Windows a virus scanner holds a new file for a moment.
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
