import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { hasWordExtension, languageForPath } from "../assistant.js";
import { note } from "./output.js";
import { STDIN } from "./read-text.js";

/** The files that `paths` stand for, each once. A file that is named is always checked; a folder gives its prose. */
export async function findFiles(paths: string[], options: FolderOptions, onFailure: OnFailure): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of await withoutWildcards(paths)) {
    const found = path !== STDIN && isFolder(path) ? await proseFilesIn(path, options, onFailure) : [path];
    if (found.length === 0) note(`ossicle: ${path} holds no prose files to check.`);
    for (const file of found) {
      const identity = file === STDIN ? STDIN : resolve(file);
      if (!files.has(identity)) files.set(identity, file);
    }
  }
  return [...files.values()];
}

interface FolderOptions {
  exclude?: string[];
  /** Whether a folder gives its Word documents too. */
  docx?: boolean;
}

/** Hears of a folder that cannot be read. The search goes on. */
type OnFailure = (error: unknown, path: string) => void;

async function proseFilesIn(folder: string, options: FolderOptions, onFailure: OnFailure): Promise<string[]> {
  const { walkFolder } = await import("./walk-folder.js");
  const files = walkFolder(folder, options.exclude ?? [], onFailure);
  const isProse = (path: string): boolean =>
    languageForPath(path) !== undefined || (!!options.docx && hasWordExtension(path));
  return files.filter((path) => isProse(path) && !isWordLockFile(path));
}

async function withoutWildcards(paths: string[]): Promise<string[]> {
  const hasWildcard = (path: string): boolean => process.platform === "win32" && /[*?][^\\/]*$/.test(path);
  if (!paths.some(hasWildcard)) return paths;
  const { expandWildcards } = await import("./expand-wildcards.js");
  return paths.flatMap((path) =>
    hasWildcard(path) ? expandWildcards(path).filter((match) => !isWordLockFile(match)) : path,
  );
}

/** Word keeps such a binary file beside each one that it has open, under the same extension. */
function isWordLockFile(path: string): boolean {
  return /(^|[\\/])~\$[^\\/]*$/.test(path);
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
