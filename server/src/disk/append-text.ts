import { existsSync, statSync } from "node:fs";
import { appendFile, realpath, rm, truncate } from "node:fs/promises";

/** Adds to the end of a file, or leaves it as it was, absent included. The caller keeps other writers away. */
export async function appendText(path: string, text: string): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  try {
    await appendFile(path, text, { flush: true });
  } catch (error) {
    if (old && statSync(path).size > old.size) await truncate(path, old.size);
    if (!old && existsSync(path)) await rm(await realpath(path));
    throw error;
  }
}
