import { collapseSpace } from "../words.js";

/** T5 has no token for these symbols, and would make "5 g" of "5 µg" and "p 0.05" of "p < 0.05". */
export function spellOutSymbols(text: string): string {
  return collapseSpace(SPELLED_OUT.reduce((spelled, [symbol, words]) => spelled.replace(symbol, words), text));
}

/** Gives back its Greek letter to a word of `source` that a model wrote as it was spelled out: `beta2` becomes `β2`. */
export function restoreGreek(written: string, source: string): string {
  const originals = new Map(source.match(/[\p{L}\d]*[αβγκ][\p{L}\d]*/gu)?.map((word) => [spellOutSymbols(word), word]));
  return written.replace(/[\p{L}\d]+/gu, (word) => (source.includes(word) ? word : (originals.get(word) ?? word)));
}

const SPELLED_OUT: [RegExp, string][] = [
  [/[µμ]g/g, "mcg"],
  [/[µμ]/g, "u"],
  [/≤|<=|<or ?=/g, " at most "],
  [/≥|>=|>or ?=/g, " at least "],
  [/</g, " less than "],
  [/±/g, " +/- "],
  [/~/g, " about "],
  [/×/g, "x"],
  [/α/g, "alpha"],
  [/β/g, "beta"],
  [/γ/g, "gamma"],
  [/κ/g, "kappa"],
];
