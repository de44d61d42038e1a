import { open, readFile, stat } from "node:fs/promises";
import { explainFileError, FileError } from "../disk/file-error.js";
import { hasWordExtension } from "../prose/word/file-names.js";
import { isContainer, MAX_PACKAGE_BYTES } from "../prose/word/refusals.js";

/** Much that is named `.doc` is plain text, so there the first bytes decide. */
export async function isWordFile(path: string): Promise<boolean> {
  if (!/\.doc$/i.test(path)) return hasWordExtension(path);
  const file = await open(path).catch(() => undefined);
  const start = await file?.read().catch(() => undefined);
  await file?.close();
  return start !== undefined && isContainer(start.buffer);
}

export async function readWordFile(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new FileError(`${path} is not a file. Name a Word document.`);
    if (stats.size > MAX_PACKAGE_BYTES) throw new FileError(`${path} is past the limit of 256 MB for a Word document.`);
    return await readFile(path);
  } catch (error) {
    throw explainFileError(error, `Cannot read ${path}`);
  }
}
