import { existsSync } from "node:fs";
import { UserError } from "../../../user-error.js";
import {
  AFFIX_LENGTH,
  consonantKey,
  HEADER,
  indexPath,
  isIndexable,
  redirectKey,
  suffixKey,
  tokenKey,
  TRAILER,
} from "./index-format.js";
import { isWithinEdits, matchingRatio } from "./similarity.js";
import { SortedFile } from "./sorted-file.js";

/** He et al.'s token index and redirect table (2021, section 3.2). */
export interface AliasIndex {
  /** The title that a token stands for, whatever its case. */
  match(word: string): string | undefined;
  /** Other tokens, in small letters, within two edits and with the same 5-prefix, 5-suffix or consonants; best first. */
  search(word: string): string[];
  /** The title that a redirect leads to. Any other title is returned as it is. */
  resolve(title: string): string;
}

/** The index that `aliases import` made, if there is one. It stays on disk, and each question reads a few pages. */
export function openAliases(home: string): AliasIndex | undefined {
  const path = indexPath(home);
  if (!existsSync(path)) return undefined;
  if (!SortedFile.use(path, (file) => file.isFramedBy(HEADER, TRAILER))) {
    throw new UserError(`${path} is damaged or is from another version. Delete it, or import the dump again.`);
  }
  return {
    match: (word) => SortedFile.use(path, (file) => match(file, word)),
    search: (word) => SortedFile.use(path, (file) => search(file, word)) ?? [],
    resolve: (title) => SortedFile.use(path, (file) => resolve(file, title)) ?? title,
  };
}

/** The paper's limit for every similarity search. */
const MOST_EDITS = 2;

/** Wikipedia mends double redirects within days, so a longer chain is a loop. */
const LONGEST_CHAIN = 5;

function match(file: SortedFile, word: string): string | undefined {
  return file.valueOf(tokenKey(word.normalize("NFC").toLowerCase()));
}

function search(file: SortedFile, word: string): string[] {
  const query = word.normalize("NFC").toLowerCase();
  if (!isIndexable(query)) return [];
  const tokens = new Set(file.valuesFrom(consonantKey(query)));
  for (let length = query.length - MOST_EDITS; length <= query.length + MOST_EDITS; length++) {
    const prefix = query.slice(0, AFFIX_LENGTH);
    for (const rest of file.keysFrom(tokenKey(prefix, length))) tokens.add(prefix + rest);
    for (const token of file.valuesFrom(suffixKey(query, length))) tokens.add(token);
  }
  return [...tokens]
    .filter((token) => token !== query && isWithinEdits(query, token, MOST_EDITS))
    .map((token) => ({ token, ratio: matchingRatio(query, token) }))
    .sort((a, b) => b.ratio - a.ratio || (a.token < b.token ? -1 : 1))
    .map(({ token }) => token);
}

function resolve(file: SortedFile, title: string): string {
  let current = title;
  for (let step = 0; step <= LONGEST_CHAIN; step++) {
    const target = file.valueOf(redirectKey(current));
    if (target === undefined) return current;
    current = target;
  }
  return title;
}
