import type { Misspelling } from "../suggest/cascade.js";
import { editDistance, wordsWithin } from "../../../lexicon/edit-distance.js";
import { editCost } from "../../../lexicon/error-model.js";
import { spellingCost } from "../../../lexicon/letter-model.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";

/** In a name this long, two edits are a fifth of it or less, which makes a look-alike. */
const LONG_NAME = 10;
/** Shorter names have too many neighbours for any of them to be clearly meant. */
export const SHORTEST_DRUG = 6;

/**
 * Two drugs that differ by a letter are both well formed, while a slip tends to break a stem such as `-xaban`, or a
 * syllable. These say how much worse formed than the drug a word must be, in nats, to be taken for a slip. They were
 * chosen on all the pairs of drugs in the lexicon that are one edit apart.
 */
const BROKEN = { least: 5.25, bySwapOrRepeat: 2, atFirstLetter: 2, perLetterShortOfLong: 3.5, most: 11 };
/** The commonest mistakes, in a drug of everyday use, need less: regulators keep new names away from those drugs. */
const COMMON_MISTAKE = { editCost: 4.5, brokenBeyondEditCost: -3.3, shortestWithLetterChanged: 8 };
/** How much better a word must fit the letters of drugs than those of other words, in nats. */
const DRUG_LIKENESS = 2;

/** The drugs that a writer could have meant: all that are one edit away, and with two, look-alikes in everyday use. */
export function drugsNear(lexicon: Lexicon, { key, neighbours }: Misspelling, edits: 1 | 2): string[] {
  const nearest = neighbours.filter((word) => lexicon.is(word, Flag.drug));
  const lookAlikes = edits > 1 && key.length >= LONG_NAME - 1 ? wordsWithin(lexicon.everydayDrugs, key, 2) : [];
  return [...nearest, ...lookAlikes];
}

/** Whether a word is far likelier a slip for a drug than the name of another drug that the lexicon lacks. */
export function isSlipForDrug(lexicon: Lexicon, key: string, drug: string): boolean {
  // One letter is all that parts an ethyl from a methyl.
  if (editDistance(key, drug) > 1 || key.replaceAll("meth", "eth") === drug.replaceAll("meth", "eth")) return false;
  const { drugLetters, edits } = lexicon.files;
  const broken = spellingCost(drugLetters, key) - spellingCost(drugLetters, drug);
  if (key[0] === drug[0] && isSwapOrRepeat(key, drug) && broken >= BROKEN.bySwapOrRepeat) return true;
  // A new drug is often an old one with another beginning, as `aclidinium` is.
  const needed = BROKEN.least + (key[0] === drug[0] ? 0 : BROKEN.atFirstLetter);
  if (lexicon.everydayDrugs.find(drug) < 0) {
    return broken >= Math.min(BROKEN.most, needed + Math.max(0, LONG_NAME - drug.length) * BROKEN.perLetterShortOfLong);
  }
  // Short brands are often another name with one vowel changed.
  if (key.length === drug.length && drug.length < COMMON_MISTAKE.shortestWithLetterChanged) return broken >= needed;
  const cost = editCost(edits, key, drug);
  return broken >= needed || (cost <= COMMON_MISTAKE.editCost && broken - cost >= COMMON_MISTAKE.brokenBeyondEditCost);
}

/** Whether an unknown word has a dose after it, or is spelled as drugs are. */
export function mayBeDrug(lexicon: Lexicon, { key, around }: Misspelling): boolean {
  if (key.length < SHORTEST_DRUG - 1) return false;
  return around.precedesDose || drugLikeness(lexicon, key) > DRUG_LIKENESS;
}

/** How much better a spelling fits drugs than other words, in nats. */
export function drugLikeness({ files }: Lexicon, key: string): number {
  return spellingCost(files.wordLetters, key) - spellingCost(files.drugLetters, key);
}

/** The same letters in another order, or one of them typed twice. */
function isSwapOrRepeat(key: string, drug: string): boolean {
  if (key.length === drug.length) return [...key].sort().join("") === [...drug].sort().join("");
  return key.length > drug.length && key.replace(/(.)\1+/g, "$1") === drug.replace(/(.)\1+/g, "$1");
}
