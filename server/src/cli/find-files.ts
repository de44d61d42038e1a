import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { languageForPath, WORKSPACE_WORD_LIST } from "../assistant.js";
import { note } from "./output.js";
import { STDIN } from "./read-text.js";

/** The files that `paths` stand for, each once. A file that is named is always checked; a folder gives its prose. */
export async function findFiles(paths: string[], excluded: string[]): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const found = path !== STDIN && isFolder(path) ? await proseFilesIn(path, excluded) : [path];
    if (found.length === 0) note(`ossicle: ${path} holds no prose files to check.`);
    for (const file of found) {
      const identity = file === STDIN ? STDIN : resolve(file);
      if (!files.has(identity)) files.set(identity, file);
    }
  }
  return [...files.values()];
}

/** The nearest folder above a file that holds a word list: the folder that the writer opens in the editor. */
export function findWorkspaceRoot(path: string): string | undefined {
  let folder = path === STDIN ? process.cwd() : dirname(resolve(path));
  while (!existsSync(join(folder, WORKSPACE_WORD_LIST))) {
    if (folder === dirname(folder)) return undefined;
    folder = dirname(folder);
  }
  return folder;
}

async function proseFilesIn(folder: string, excluded: string[]): Promise<string[]> {
  const { globby } = await import("globby");
  const cwd = resolve(folder);
  const ignore = ["**/node_modules/**", ...excluded.flatMap((pattern) => [pattern, `**/${pattern}`])];
  // Links to folders are not followed, since they may loop or lead out. Links to files are entries like any other.
  const list = (gitignore: boolean): Promise<string[]> =>
    globby("**", { cwd, ignore, gitignore, onlyFiles: false, followSymbolicLinks: false, expandDirectories: false });

  let entries = await list(true);
  // Whoever names a folder that git ignores wants it checked all the same.
  if (entries.length === 0 && (await isIgnoredByGit(cwd))) entries = await list(false);
  return entries
    .sort()
    .map((entry) => join(folder, entry))
    .filter((path) => languageForPath(path) !== undefined && !isWordLockFile(path) && isFile(path));
}

async function isIgnoredByGit(folder: string): Promise<boolean> {
  const { globby } = await import("globby");
  const options = { cwd: dirname(folder), gitignore: true, onlyDirectories: true, dot: true, suppressErrors: true };
  return !(await globby("*", options)).includes(basename(folder));
}

/** Word keeps such a binary file beside each one that it has open, under the same extension. */
function isWordLockFile(path: string): boolean {
  return /(^|[\\/])~\$[^\\/]*$/.test(path);
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
