import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../user-error.js";

/**
 * The compiled lexicon: one file for each array, used as it is read, with no parsing. It is built together with the
 * code that reads it, and never outlives it.
 */
export const LEXICON_ARRAYS = {
  /** A trie of every word. */
  words: Uint8Array,
  /** A trie of the drugs in everyday use. */
  drugs: Uint8Array,
  /** A trie of the well-known eponyms. */
  eponyms: Uint8Array,
  /** Hashes of words that only a doubtful source lists. */
  doubtful: Uint32Array,
  /** Hashes of pairs such as `fascia lata`, of eponyms' places, as `kaposi: * sarcoma`, and of rare words. */
  terms: Uint32Array,
  /** Hashes of known misspellings, each with a space and its correction. */
  misspellings: Uint32Array,
  /** Hashes of the other strings that English text has, and how often. */
  unlisted: Uint32Array,
  unlistedZipfs: Uint8Array,
  /** Hashes of other languages' common words, and what other-languages.ts reads of each. */
  foreign: Uint32Array,
  foreignValues: Uint32Array,
  /** Hashes of pairs of words, and how strongly each pair attracts. */
  pairs: Uint32Array,
  associations: Int8Array,
  /** The error model. */
  edits: Uint8Array,
  /** Letter models. */
  drugLetters: Uint8Array,
  nameLetters: Uint8Array,
  wordLetters: Uint8Array,
  /** Sorted tables. */
  forms: Uint8Array,
  generics: Uint8Array,
  dialects: Uint8Array,
  dialectSenses: Uint8Array,
  aliases: Uint8Array,
  shorthand: Uint8Array,
  layTerms: Uint8Array,
  soundAlikes: Uint8Array,
  sounds: Uint8Array,
  wordParts: Uint8Array,
  phrases: Uint8Array,
  termContexts: Uint8Array,
  collocations: Uint8Array,
};

export type LexiconFiles = {
  [Name in keyof typeof LEXICON_ARRAYS]: (typeof LEXICON_ARRAYS)[Name]["prototype"];
};

export function readLexiconFiles(folder: string): LexiconFiles {
  const arrays = Object.entries(LEXICON_ARRAYS).map(([name, Type]): [string, PropertyDescriptor] => {
    const load = (): unknown => {
      const bytes = read(join(folder, `${name}.bin`));
      return new Type(bytes.buffer, bytes.byteOffset, bytes.length / Type.BYTES_PER_ELEMENT);
    };
    if (!LAZY_ARRAYS.includes(name)) return [name, { enumerable: true, value: load() }];
    let loaded: unknown;
    return [name, { enumerable: true, get: () => (loaded ??= load()) }];
  });
  return Object.defineProperties({}, Object.fromEntries(arrays)) as LexiconFiles;
}

/** Spelling never asks for these, so they are read when they are first asked for. */
const LAZY_ARRAYS = ["phrases", "soundAlikes", "layTerms", "termContexts", "collocations"];

function read(path: string): Buffer<ArrayBuffer> {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot read the lexicon file ${path} (${code}). Install or build Ossicle again.`);
  }
}
