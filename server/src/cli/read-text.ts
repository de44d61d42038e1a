import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import type { UserError } from "../assistant.js";
import { explainFileError, FileError } from "../disk/file-error.js";
import { note } from "./output.js";

/** Reads a file, or standard input for `-`. What is too large is refused unread, and what is not UTF-8 by its name. */
export async function readText(path: string, limit: SizeLimit): Promise<SourceText> {
  const name = displayName(path);
  let bytes: Buffer;
  try {
    bytes = await readUpTo(await openSource(path, limit), name, limit);
  } catch (error) {
    throw explainFileError(error, `Cannot read ${name}`);
  }
  // UTF-16 with no byte order mark passes for UTF-8, with a zero beside each letter.
  const hasZeros = bytes.includes(0);
  if (hasZeros || !isUtf8(bytes)) {
    const cause = hasZeros ? " (it holds NUL bytes, as UTF-16 and binary files do)" : "";
    throw new FileError(`${name} is not UTF-8 text${cause}, and was left alone. Save it as plain text in UTF-8.`);
  }
  const decoded = bytes.toString("utf8");
  const byteOrderMark = decoded.startsWith("\uFEFF") ? "\uFEFF" : "";
  return { byteOrderMark, text: decoded.slice(byteOrderMark.length) };
}

export interface SourceText {
  /** Empty where the file has none. Editors hide it, so the checker never sees it. */
  byteOrderMark: string;
  text: string;
}

export interface SizeLimit {
  bytes: number;
  refusal: (name: string) => UserError;
}

export { explainFileError, FileError };

export const STDIN = "-";

export function displayName(path: string): string {
  return path === STDIN ? "Standard input" : path;
}

async function openSource(path: string, limit: SizeLimit): Promise<Readable> {
  if (path === STDIN) {
    if (process.stdin.isTTY) note("Reading the text from the keyboard. Ctrl+D ends it.");
    return process.stdin;
  }
  const stats = await stat(path);
  if (stats.isDirectory()) throw new FileError(`${path} is a folder. Name a file.`);
  if (stats.size > limit.bytes) throw new FileError(limit.refusal(path).message);
  return createReadStream(path);
}

/** A pipe has no size to ask for, so the limit is held while reading too. */
async function readUpTo(stream: Readable, name: string, limit: SizeLimit): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit.bytes) throw new FileError(limit.refusal(name).message);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
