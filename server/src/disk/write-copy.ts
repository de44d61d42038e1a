import { lstat, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { explainFileError, FileError } from "./file-error.js";
import { replaceFile } from "./replace-file.js";
import { rewriteDocument } from "./rewrite-document.js";

/**
 * Refuses at once a path that a changed copy of `original` cannot go to, so that no long work is wasted. The function
 * that it returns writes the copy whole or not at all, and never over a file that has appeared or changed meanwhile.
 */
export async function reserveCopy(
  original: string,
  path: string,
  { mayReplace }: { mayReplace: boolean },
): Promise<(bytes: Buffer) => Promise<void>> {
  const exists = new FileError(`${path} exists, and was left alone. To replace it, name it as the output.`);
  const explain = (error: NodeJS.ErrnoException): never => {
    throw error.code === "EEXIST" ? exists : explainFileError(error, `Cannot write ${path}`);
  };
  const source = await stat(original, { bigint: true });
  await stat(dirname(path)).catch(explain);

  if (await lstat(path).catch(() => undefined)) {
    if (!mayReplace) throw exists;
    const target = await stat(path, { bigint: true }).catch(explain);
    if (!target.isFile()) throw new FileError(`${path} is not a file. Name a file for the copy.`);
    // A link, or another spelling of its name, is the original too.
    if (target.dev === source.dev && target.ino === source.ino) {
      throw new FileError(`${path} is the original, which is never written. Name another file.`);
    }
    const asRead = await readFile(path).catch(explain);
    return (bytes) => rewriteDocument(path, asRead, bytes);
  }

  return async (bytes) => {
    // An empty file claims the name. The copy of a private document is as private.
    const mode = (Number(source.mode) & READ_AND_WRITE) | OWNER_MAY_WRITE;
    await writeFile(path, "", { flag: "wx", mode }).catch(explain);
    await replaceFile(path, bytes).catch(async (error) => {
      await rm(path, { force: true });
      explain(error);
    });
  };
}

const READ_AND_WRITE = 0o666;
const OWNER_MAY_WRITE = 0o200;
