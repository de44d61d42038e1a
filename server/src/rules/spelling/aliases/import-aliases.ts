import { closeSync, openSync, statSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { lock } from "../../../disk/lock.js";
import { makeFolder } from "../../../disk/make-folder.js";
import { renamePatiently } from "../../../disk/replace-file.js";
import { UserError } from "../../../user-error.js";
import { DumpError, type Progress, streamDump } from "./dump-bytes.js";
import { DumpPages, type Page } from "./dump-pages.js";
import { ExternalSort } from "./external-sort.js";
import {
  consonantKey,
  HEADER,
  indexPath,
  isIndexable,
  redirectKey,
  suffixKey,
  tokenKey,
  TRAILER,
} from "./index-format.js";

export interface ImportCounts {
  /** Every page of the dump. */
  pages: number;
  /** The titles that stand for a token in the index. */
  titles: number;
  /** The pages that are redirects. */
  redirects: number;
}

/** Makes a dump's titles and redirects the index in `home`. Until that is complete, any earlier index stays. */
export async function importAliases(
  dumpPath: string,
  home: string,
  onProgress: Progress = () => {},
): Promise<ImportCounts> {
  const descriptor = openDump(dumpPath);
  try {
    return await withScratchFolder(home, async (scratch) => {
      const counts = { pages: 0, titles: 0, redirects: 0 };
      const lines = new ExternalSort(scratch);
      const pages = new DumpPages((page) => {
        counts.pages++;
        if (page.redirect) counts.redirects++;
        for (const line of linesFor(page)) lines.add(line);
      });
      await streamDump(descriptor, (xml) => pages.write(xml), onProgress);
      pages.end();
      if (counts.pages === 0) throw new DumpError("holds no pages.");
      await writeFile(join(scratch, "index"), indexChunks(lines.sorted(), counts), { flush: true });
      await renamePatiently(join(scratch, "index"), indexPath(home));
      return counts;
    });
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (error instanceof DumpError) throw new UserError(`${dumpPath} ${message}`);
    if (code === "ELOCKED") throw new UserError(`Another import into ${home} is running.`);
    throw syscall ? new UserError(`Cannot import ${dumpPath} into ${home}: ${message}`) : error;
  } finally {
    closeSync(descriptor);
  }
}

const ARTICLES = 0;
/** The paper indexes titles of no more than two tokens, each under its first. */
const MOST_TOKENS = 2;
/** Ids are padded so that the lowest sorts first. */
const ID_DIGITS = 12;
const CHUNK_CHARACTERS = 256 * 1024;

/** The retries outlast `stale`, so that a lock left by a killed import is taken over. */
const LOCK_OPTIONS = { realpath: false, stale: 10_000, retries: { retries: 24, minTimeout: 500, factor: 1 } };

function openDump(path: string): number {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new Error(stats ? "it is not a file." : "there is no such file.");
    return openSync(path, "r");
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

/** The folder has a fixed name, so that each import clears away what a killed one left. */
async function withScratchFolder<Result>(home: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = join(home, "aliases.partial");
  makeFolder(home);
  const release = await lock(folder, LOCK_OPTIONS);
  try {
    await rm(folder, { recursive: true, force: true });
    makeFolder(folder);
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
    await release();
  }
}

function linesFor({ title, namespace, id, redirect }: Page): string[] {
  const tokens = title.toLowerCase().split(" ");
  if (namespace !== ARTICLES || tokens.length > MOST_TOKENS) return [];
  const lines = redirect ? [`${redirectKey(title)}\t${redirect}`] : [];
  const [token] = tokens;
  if (!isIndexable(token)) return lines;
  const rank = String(id).padStart(ID_DIGITS, "0");
  return [...lines, `${tokenKey(token)}\t${rank}\t${title}`, suffixKey(token) + token, consonantKey(token) + token];
}

/** Keeps the first line of each key: for a token, the title with the lowest id, as the paper does. */
function* indexChunks(lines: Iterable<string>, counts: ImportCounts): Generator<string> {
  let chunk = HEADER;
  let lastKey = "";
  for (const line of lines) {
    const [key] = line.split("\t", 1);
    if (key === lastKey) continue;
    lastKey = key;
    if (key.startsWith("t ")) counts.titles++;
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk + TRAILER;
}
