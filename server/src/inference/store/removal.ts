import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { renamePatiently } from "../../disk/replace-file.js";
import { deleteFolder } from "./disk.js";
import { PARTIAL_SUFFIX, parseEntryName, readIndex, type StorePart } from "./layout.js";
import { changeStore, writeIndex } from "./lock.js";

/** Resolves to the names of what it deleted. Only folders that are named as we name them are touched. */
export async function removeParts(storeFolder: string, parts: readonly StorePart[]): Promise<string[]> {
  const belongs = (entry: string): boolean => parts.some((part) => part === parseEntryName(entry)?.part);
  readIndex(storeFolder);
  if (!existsSync(storeFolder) || !(await readdir(storeFolder)).some(belongs)) return [];

  return changeStore(storeFolder, {}, async (_, index) => {
    const adopted = Object.entries(index.adopted).filter(([, entry]) => !belongs(entry));
    // Removing models is how a full disk is mended, so nothing is written that need not be.
    if (adopted.length < Object.keys(index.adopted).length) {
      await writeIndex(storeFolder, { ...index, adopted: Object.fromEntries(adopted) });
    }
    const entries = (await readdir(storeFolder)).filter(belongs).sort();
    for (const entry of entries) await removeEntry(join(storeFolder, entry));
    return [...new Set(entries.map((entry) => parseEntryName(entry)!.name))];
  });
}

/** Hides the folder before deleting it, so that a kill halfway leaves nothing that looks installed. */
export async function removeEntry(folder: string): Promise<void> {
  if (folder.endsWith(PARTIAL_SUFFIX)) return deleteFolder(folder);
  await deleteFolder(folder + PARTIAL_SUFFIX);
  if (existsSync(folder)) await renamePatiently(folder, folder + PARTIAL_SUFFIX);
  await deleteFolder(folder + PARTIAL_SUFFIX);
}
