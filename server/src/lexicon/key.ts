/** Keys are written with a to z and the apostrophe, numbered from 1. Zero is the edge of a word. */
export const ALPHABET = " abcdefghijklmnopqrstuvwxyz'";
export const ALPHABET_SIZE = ALPHABET.length;

/** Costs are negative natural logs of probabilities. They are stored a byte each, in these steps. */
export const STEPS_PER_NAT = 8;

/** No word of the lexicon is longer, so nothing longer is searched for. */
export const LONGEST_KEY = 48;

const KEY = /^[a-z']+$/;
const SPELLED_OUT: Record<string, string> = { æ: "ae", œ: "oe", ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i" };

/** What a word is looked up by: lower case, with no accents, ligatures, soft hyphens or curly apostrophes. */
export function keyOf(word: string): string {
  const lower = word.toLowerCase();
  if (KEY.test(lower)) return lower;
  return lower
    .replace(/[’‘ʼ´`′]/g, "'")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[æœßøłđı]/g, (letter) => SPELLED_OUT[letter]);
}

/** False for words in other scripts, and for anything with a digit or a hyphen. */
export function isKey(key: string): boolean {
  return key.length <= LONGEST_KEY && KEY.test(key);
}

/** The number of a key's letter, or -1 for a character that no key has. */
export function letterAt(key: string, index: number): number {
  const code = key.charCodeAt(index);
  if (code >= 97 && code <= 122) return code - 96;
  return code === 39 ? ALPHABET_SIZE - 1 : -1;
}
