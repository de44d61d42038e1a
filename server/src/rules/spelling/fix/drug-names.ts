import type { Misspelling } from "../suggest/cascade.js";
import { editDistance, wordsWithin } from "../../../lexicon/edit-distance.js";
import { editCost } from "../../../lexicon/error-model.js";
import { spellingCost } from "../../../lexicon/letter-model.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { isSameDrug } from "../../../lexicon/drugs.js";
import type { Ranked } from "../suggest/ranking.js";
import type { Objection } from "./safe-fix.js";

/** In a name this long, two edits are a fifth of it or less, which makes a look-alike. */
const LONG_NAME = 10;
/** Shorter names have too many neighbours for any of them to be clearly meant. */
const SHORTEST_DRUG = 6;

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

/** A drug is a rival until it is about thirty times less likely than the best candidate, in nats. */
const CLEAR_LEAD = 3.5;

/** A word that is no drug, and about a thousand times rarer than the drug, does not stand in its way. In nats. */
const NEGLIGIBLY_RARE = 7;

export const UNKNOWN_DRUG = {
  caution: "This may be a drug that Ossicle does not know. Check the name before you change it.",
};
const NEAR_DRUG = { caution: "This is close to a drug and to another word. Choose the one that you mean." };

/** Says why a fix could turn one drug into another, a drug into a word, or a word into a drug. */
export function drugAtStake(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Objection | undefined {
  const { key, neighbours } = typed;
  const [best] = ranked;
  if (!best) return mayBeDrug(lexicon, typed) ? UNKNOWN_DRUG : undefined;
  const meant = best.keys.join(" ");
  const contenders = ranked.filter(({ cost }) => cost - best.cost < CLEAR_LEAD).map(({ keys }) => keys.join(" "));
  const likelyDrugs = contenders.filter((word) => lexicon.is(word, Flag.drug));
  const drugs = [
    ...likelyDrugs,
    ...drugsNear(lexicon, typed, likelyDrugs.length > 0 || !neighbours.includes(meant) ? 2 : 1),
  ];
  const rival = drugs.find((other) => !isSameDrug(lexicon, other, drugs[0]));
  if (rival && likelyDrugs.length > 0) {
    const names = `${lexicon.form(drugs[0])} and ${lexicon.form(rival)}`;
    const caution = `This is close to more than one drug: ${names}. Choose the one that you mean.`;
    return { caution, mustShow: [drugs[0], rival] };
  }
  // Taking out a space leaves every letter as it was typed.
  if (meant === key) return undefined;
  if (!best.keys.some((word) => lexicon.is(word, Flag.drug))) {
    if (isDosed(typed)) return UNKNOWN_DRUG;
    if (drugs.length > 0) return { ...NEAR_DRUG, mustShow: [drugs[0]] };
    return mayBeDrug(lexicon, typed) && !neighbours.includes(meant) ? UNKNOWN_DRUG : undefined;
  }
  if (best.keys.length > 1 || lexicon.has(key) || !isSlipForDrug(lexicon, typed, meant)) return UNKNOWN_DRUG;
  const isNegligible = (word: string): boolean =>
    !lexicon.is(word, Flag.drug) && lexicon.cost(word) - lexicon.cost(meant) > NEGLIGIBLY_RARE;
  // A brand that is its generic with a letter in front, as `Easprin` nearly is, does not stand in the way.
  const isAlone = neighbours.every(
    (word) => word === meant || isNegligible(word) || (word[0] !== key[0] && lexicon.generics.get(word) === meant),
  );
  return isAlone ? undefined : NEAR_DRUG;
}

/** The drugs that a writer could have meant: all that are one edit away, and with two, look-alikes in everyday use. */
function drugsNear(lexicon: Lexicon, { key, neighbours }: Misspelling, edits: 1 | 2): string[] {
  const nearest = neighbours.filter((word) => lexicon.is(word, Flag.drug));
  const lookAlikes = edits > 1 && key.length >= LONG_NAME - 1 ? wordsWithin(lexicon.everydayDrugs, key, 2) : [];
  return [...nearest, ...lookAlikes];
}

/** Whether a word is far likelier a slip for a drug than the name of another drug that the lexicon lacks. */
function isSlipForDrug(lexicon: Lexicon, { key, shape }: Misspelling, drug: string): boolean {
  if (Math.max(key.length, drug.length) < SHORTEST_DRUG) return false;
  // One letter is all that parts an ethyl from a methyl.
  if (editDistance(key, drug) > 1 || key.replaceAll("meth", "eth") === drug.replaceAll("meth", "eth")) return false;
  const { drugLetters, edits } = lexicon.files;
  const broken = spellingCost(drugLetters, key) - spellingCost(drugLetters, drug);
  if (key[0] === drug[0] && isSwapOrRepeat(key, drug) && broken >= BROKEN.bySwapOrRepeat) return true;
  // A brand is spelled a little differently from country to country, and those who know it give it its capital.
  if (shape !== "lower" && lexicon.form(drug) !== drug) return broken >= BROKEN.most;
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
export function mayBeDrug(lexicon: Lexicon, typed: Misspelling): boolean {
  return isDosed(typed) || (typed.key.length >= SHORTEST_DRUG - 1 && drugLikeness(lexicon, typed.key) > DRUG_LIKENESS);
}

function isDosed({ key, around, usage }: Misspelling): boolean {
  return key.length >= SHORTEST_DRUG - 2 && (around.precedesDose || usage.isDosed);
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
