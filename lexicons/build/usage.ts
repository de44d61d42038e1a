import { isKey, keyOf } from "../../server/src/lexicon/key.js";
import { LANGUAGES, packForeignWord } from "../../server/src/lexicon/other-languages.js";
import { Flag, ZIPF_STEPS } from "../../server/src/lexicon/lexicon.js";
import { extractedRows, wordfreqZipfs } from "./committed-sources.js";
import { encodeByHash } from "./encode.js";
import type { Vocabulary } from "./vocabulary.js";

/** Below the rarest word of wordfreq's that we keep. */
const UNSEEN_ZIPF = 1;
/** A word belongs to each language that has it a tenth as often as the language that has it most, or more. */
const BELONGING_ZIPFS = 1;
const LONGEST_SHORTHAND = 4;

/** How often English text at large has the strings that are no words of ours: names, brands and slips alike. */
export function encodeUnlisted(isListed: (key: string) => boolean): {
  unlisted: Uint32Array;
  unlistedZipfs: Uint8Array;
} {
  const rows = [...wordfreqZipfs()].filter(([word]) => !isListed(word));
  const [unlisted, zipfs] = encodeByHash(rows.map(([word, zipf]) => [word, Math.round(zipf * ZIPF_STEPS)]));
  return { unlisted, unlistedZipfs: Uint8Array.from(zipfs) };
}

/** For each common word of another language, the languages that have it, and how much commoner it is there. */
export function encodeForeignWords(vocabulary: Vocabulary): { foreign: Uint32Array; foreignValues: Uint32Array } {
  const zipfs = new Map<string, Map<string, number>>();
  for (const [language, zipf, ...words] of extractedRows("other-languages")) {
    for (const key of words.map(keyOf).filter(isKey)) {
      const known = zipfs.get(key) ?? new Map<string, number>();
      zipfs.set(key, known.set(language, Math.max(known.get(language) ?? 0, Number(zipf))));
    }
  }
  const english = wordfreqZipfs();
  const codes = Object.keys(LANGUAGES);
  const rows = [...zipfs].map(([key, byLanguage]): [string, number] => {
    const most = Math.max(...byLanguage.values());
    const entry = vocabulary.get(key);
    const own = Math.max(english.get(key) ?? UNSEEN_ZIPF, entry ? 9 + Math.log10(entry.frequency) : 0);
    // `po`, `od` and `ac` are words of other languages, and of every drug chart.
    const isShorthand = entry?.isWritten && key.length <= LONGEST_SHORTHAND && !(entry.flags & Flag.name);
    const languages = [...byLanguage].filter(([, zipf]) => zipf >= Math.min(most - BELONGING_ZIPFS, own));
    const mask = languages.reduce((bits, [code]) => bits | (1 << codes.indexOf(code)), 0);
    return [key, packForeignWord(mask, isShorthand ? Math.min(0, most - own) : most - own)];
  });
  const [foreign, values] = encodeByHash(rows);
  return { foreign, foreignValues: Uint32Array.from(values) };
}
