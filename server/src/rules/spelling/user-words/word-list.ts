import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { appendText } from "../../../disk/append-text.js";
import { explainFileError } from "../../../disk/file-error.js";
import { makeFolder } from "../../../disk/make-folder.js";
import { MAX_DOCUMENT_BYTES } from "../../../prose/document.js";
import { withoutPossessive, wordKey } from "../../../prose/word-key.js";
import { UserError } from "../../../user-error.js";
import type { AcceptedWords } from "../flagged-word.js";
import { nearWords } from "./word-list-search.js";

/** Words that a user has accepted, in any case or Unicode form and with or without a possessive ending. */
export class WordList implements AcceptedWords {
  /** The entries that are more than one word: those with a space, a hyphen or the like inside. */
  readonly phrases: readonly string[];
  private readonly keys: Set<string>;

  constructor(readonly entries: readonly string[]) {
    this.keys = new Set(entries.map((entry) => (PLAIN_WORD.test(entry) ? entry.toLowerCase() : wordKey(entry))));
    this.phrases = entries
      .filter((entry) => !PLAIN_WORD.test(entry) && /[^\p{L}\p{M}\p{N}'’ʼ]/u.test(entry))
      .map(withoutPossessive);
  }

  has(word: string): boolean {
    return this.keys.size > 0 && this.keys.has(wordKey(word));
  }

  suggest(word: string): string[] {
    return nearWords(word, this.entries);
  }
}

/** A list is UTF-8, with a word or phrase a line and `#` comments. A missing file is an empty list. */
export function readWordList(path: string): WordList {
  return parse(readText(path));
}

/** Appends a word, unless the list has it. Every old byte stays, and the new line ends as the others do. */
export async function addToWordList(path: string, word: string): Promise<void> {
  const entry = withoutPossessive(clean(word)).normalize("NFC");
  if (!/\p{L}/u.test(entry) || entry.length > LONGEST_ENTRY || /[\r\n]/.test(word) || UNSTORABLE.test(entry)) {
    throw new UserError(`A word list takes a word or a phrase on one line, of up to ${LONGEST_ENTRY} characters.`);
  }
  // Loaded late, since it hooks the process's exit and most runs never add a word.
  const { lock } = await import("../../../disk/lock.js");
  try {
    makeFolder(dirname(path));
    const release = await lock(path, LOCK_OPTIONS);
    try {
      const text = readText(path);
      if (parse(text).has(entry)) return;
      const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
      const isAtLineStart = text === "" || text === "\uFEFF" || /[\r\n]/.test(text.at(-1)!);
      await appendText(path, (isAtLineStart ? "" : lineEnd) + entry + lineEnd);
    } finally {
      await release();
    }
  } catch (error) {
    const failure = `Cannot add to the word list ${path}, which is unchanged`;
    const explained = explainFileError(error, failure);
    throw explained instanceof UserError ? explained : new UserError(`${failure}: ${(error as Error).message}`);
  }
}

/** Nearly every line of a long list is one, and needs no cleaning. */
const PLAIN_WORD = /^[A-Za-z]+$/;
const LONGEST_ENTRY = 200;
const COMMENT = /(?:^|\s)#.*/s;
const UNSTORABLE = /[\p{Cc}\p{Cs}]|(?:^|\s)#/u;

/** The retries outlast `stale`, so that a lock left by a killed process is taken over. */
const LOCK_OPTIONS = { realpath: false, stale: 5000, retries: { retries: 80, minTimeout: 10, maxTimeout: 150 } };

function parse(text: string): WordList {
  const entries = text
    .split(/[\r\n]+/)
    .map((line) => (PLAIN_WORD.test(line) ? line : clean(line.replace(COMMENT, ""))));
  return new WordList(entries.filter(Boolean));
}

/** Without what a word processor leaves in and around a word. */
function clean(entry: string): string {
  return entry
    .replace(/[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function readText(path: string): string {
  let bytes: Buffer;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "";
    if (!stats.isFile()) throw new Error("it is not a file.");
    if (stats.size > MAX_DOCUMENT_BYTES) throw new Error("it is larger than 20 MB.");
    bytes = readFileSync(path);
  } catch (error) {
    throw new UserError(`Cannot read the word list ${path}: ${(error as Error).message}`);
  }
  // ASCII saved as UTF-16 without a byte order mark is valid UTF-8, but for its zero bytes.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UserError(`The word list ${path} is not UTF-8. Save it as UTF-8.`);
  return bytes.toString("utf8");
}
