import { basesOf, derive } from "../../../lexicon/derivation.js";
import { editDistance } from "../../../lexicon/edit-distance.js";
import { STEPS_PER_NAT } from "../../../lexicon/key.js";
import { letterGrams, spellingCost } from "../../../lexicon/letter-model.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { foreignWord } from "../../../lexicon/other-languages.js";
import { cutsOf } from "../detect/split-words.js";
import type { Misspelling } from "../suggest/cascade.js";
import type { Ranked } from "../suggest/ranking.js";
import { drugLikeness } from "./drug-names.js";

/** The features of a logistic regression, by name. A cost is in nats, and a yes is 1. */
export type Evidence = Record<string, number | boolean>;

/** In characters: about a page on either side. */
const NEARBY = 3000;
/** About that of the days and the months, which nobody is named near. */
const COMMON_NAME_COST = 11.5;
/** Endings that make new words. */
const SUFFIX =
  /(?:able|ible|ability|al|ally|an|ant|ar|ary|ase|ate|ation|ed|er|ers|ia|ic|ics|in|ine|ing|ion|is[em]|ist|ity|ive|ize|less|ly|ness|oid|ol|oma|one|ory|ous|um|us|y)$/;

/** All that bears on whether a word is a slip, and on whether it is one for the best candidate. */
export function weighEvidence(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Evidence {
  const meant = ranked[0].keys.join(" ");
  return Object.assign(
    { bias: 1 },
    ofTheEdit(typed, ranked[0]),
    ofTheCandidate(lexicon, typed, ranked),
    ofTheMakeUp(lexicon, typed.key, ranked[0].keys),
    ofTheLists(lexicon, typed.key, meant),
    ofThePlace(lexicon, typed, ranked[0].keys),
  );
}

function ofTheEdit({ word, key, homophones }: Misspelling, { keys, editCost }: Ranked): Evidence {
  const meant = keys.join("");
  const distance = editDistance(key, meant);
  const undoubled = (word: string): string => word.replace(/(.)\1+/g, "$1");
  const consonants = (word: string): string => word.replace(/[aeiouy]/g, "*");
  const isEdited = distance > 0;
  return {
    editCost: Math.min(editCost, 14),
    dearEditCost: clamp(editCost - 7, 0, 7),
    severalEdits: distance > 1,
    editsPerLetter: (10 * distance) / key.length,
    lettersSwapped: isEdited && isAnagram(key, meant),
    neighboursSwapped: distance === 1 && isAnagram(key, meant),
    letterDoubled: isEdited && undoubled(key) === undoubled(meant),
    vowelChanged: isEdited && consonants(key) === consonants(meant),
    letterLeftOut: distance === 1 && key.length < meant.length,
    apostropheLeftOut: isEdited && key === meant.replaceAll("'", ""),
    soundsTheSame: homophones.includes(meant),
    beginsOtherwise: key[0] !== meant[0],
    endsOtherwise: key.at(-1) !== meant.at(-1),
    isClipped: isEdited && meant.startsWith(key),
    isTwoWords: keys.length > 1,
    isHalves: /\s/.test(word),
    isInflection: isEdited && (key === `${meant}s` || basesOf(key).includes(meant)),
  };
}

function ofTheCandidate(lexicon: Lexicon, { key }: Misspelling, [best, ...others]: Ranked[]): Evidence {
  const meant = best.keys.join(" ");
  const [first, second] = best.keys;
  const cost = Math.max(...best.keys.map((word) => lexicon.cost(word)));
  // The same word in the other dialect is no rival.
  const rivals = others.filter(({ keys }) => keys.join(" ") !== lexicon.counterpart(meant));
  const lead = -Math.log(rivals.reduce((sum, rival) => sum + Math.exp(best.cost - rival.cost), 0));
  const distance = editDistance(key, best.keys.join(""));
  return {
    rarity: Math.max(cost, 8) - 12,
    greatRarity: Math.max(0, cost - 15),
    greatCommonness: Math.max(0, 8 - cost),
    phraseRarity: second
      ? clamp(lexicon.cost(first) + lexicon.cost(second) - lexicon.association(first, second) - 12, -4, 10) / 2
      : 0,
    lead: Math.min(lead, 7),
    narrowLead: Math.min(lead, 3),
    rivalIsAsNear: rivals.some(
      ({ keys, editCost }) => editCost <= best.editCost && editDistance(key, keys.join(" ")) <= distance,
    ),
    isDrug: lexicon.is(meant, Flag.drug),
    isEverydayDrug: lexicon.everydayDrugs.find(meant) >= 0,
    isMedicalTerm: lexicon.is(meant, Flag.medical) && !lexicon.is(meant, Flag.general),
  };
}

/** A right word is well formed: its letters follow one another as in other words, and it has parts that recur. */
function ofTheMakeUp(lexicon: Lexicon, key: string, keys: string[]): Evidence {
  const { wordLetters } = lexicon.files;
  const meant = keys.join("");
  const ownCost = spellingCost(wordLetters, key);
  const suffix = SUFFIX.exec(key)?.[0];
  const stem = suffix ? key.slice(0, -suffix.length) : "";
  const isStem = stem.length > 3 && (lexicon.has(stem) || lexicon.has(`${stem}e`) || lexicon.has(`${stem}ate`));
  const isDrug = lexicon.is(meant, Flag.drug);
  // The `evacu` of `evacuable` begins other words, well past the letter where it leaves `evaluable`.
  const beginsOtherWords =
    clamp(
      prefixLength(key, (prefix) => lexicon.words.descend(prefix) >= 0) -
        prefixLength(key, (prefix) => meant.startsWith(prefix)),
      0,
      5,
    ) / 2;
  return {
    length: Math.log(Math.min(key.length, 14) / 8),
    isShort: key.length <= 4,
    candidateIsAbbreviation: !/[aeiouy]/.test(meant) || (lexicon.is(meant, Flag.name) && meant.length <= 5),
    worseFormed: clamp(ownCost - spellingCost(wordLetters, meant), -5, 15) / 5,
    costPerLetter: Math.min(5, ownCost / (key.length + 1)) - 3,
    worstLetter: Math.max(...letterGrams(key).map((gram) => wordLetters[gram])) / STEPS_PER_NAT / 5,
    drugLikeness: isDrug ? 0 : clamp(drugLikeness(lexicon, key), 0, 8) / 4,
    isDerived: derive(lexicon, key) !== undefined,
    hasOtherSuffix: suffix !== undefined && !meant.endsWith(suffix),
    isStemAndSuffix: isStem,
    beginsOtherWords,
    // Swapped letters begin other words only by chance.
    swapBeginsOtherWords: isAnagram(key, meant) ? beginsOtherWords : 0,
    isCompound: keys.length === 1 && cutsOf(lexicon, key).some((parts) => parts.every((part) => part.length > 2)),
  };
}

function ofTheLists(lexicon: Lexicon, key: string, meant: string): Evidence {
  const zipf = lexicon.unlistedZipf(key);
  const [first, second] = meant.split(" ");
  const cost = lexicon.cost(first) + (second ? lexicon.cost(second) - lexicon.association(first, second) : 0);
  const zipfOfMeant = 9 - cost / Math.LN10;
  return {
    isKnownMisspelling:
      lexicon.isKnownMisspelling(key, meant) || lexicon.isKnownMisspelling(key, lexicon.counterpart(meant)),
    // Lists of usage are full of words that were run together.
    isSomewhereListed: !meant.includes(" ") && (lexicon.isDoubtful(key) || lexicon.has(key)),
    isInUse: zipf > 0,
    // A slip is seldom as much as a thousandth as common as its word.
    tooCommonForSlip: zipf > 0 ? clamp(zipf - zipfOfMeant + 3, 0, 3) : 0,
    isForeignWord: (foreignWord(lexicon, key)?.lead ?? 0) > 1,
  };
}

function ofThePlace(lexicon: Lexicon, { key, shape, around, usage }: Misspelling, keys: string[]): Evidence {
  const [first, last] = [keys[0], keys.at(-1)!];
  const fits = [lexicon.association(around.previous, first), lexicon.association(last, around.next)];
  const hasCapital = shape !== "lower";
  const isProperName = lexicon.form(first) !== first && lexicon.is(first, Flag.general);
  const { text, span } = around;
  const nearby = text.slice(Math.max(0, span.start - NEARBY), span.end + NEARBY);
  const { nameLetters, wordLetters } = lexicon.files;
  return {
    fitsNeighbours: fits.reduce((sum, fit) => sum + clamp(fit, 0, 4), 0) / 2,
    jarsWithNeighbours: fits.reduce((sum, fit) => sum + clamp(-fit, 0, 3), 0) / 2,
    wordsGoTogether: keys.length > 1 ? clamp(lexicon.association(first, last), -2, 5) / 2 : 0,
    // With no neighbour to fit, a want of fit says nothing.
    neighbours: Number(around.previous !== undefined) + Number(around.next !== undefined),
    standsAlone: around.before.trim() + around.after.trim() === "",
    hasCapital,
    candidateIsUncommonName: isProperName && lexicon.cost(first) > COMMON_NAME_COST,
    rarityWithCapital: hasCapital ? (clamp(lexicon.cost(first), 8, 20) - 12) / 2 : 0,
    isInCapitals: shape === "upper",
    isUsedAsName: usage.isName && !isProperName,
    lengthWithCapital: hasCapital ? Math.log(Math.min(key.length, 14) / 8) : 0,
    nameLikeness: hasCapital ? clamp(spellingCost(wordLetters, key) - spellingCost(nameLetters, key), -8, 8) / 4 : 0,
    repeats: Math.log(Math.max(1, usage.count)),
    candidateIsNearby: hasWords(nearby.replaceAll(around.word, ""), keys.join(" ")),
    neighbourIsUnknown: [around.previous, around.next].some((word) => word && word.length > 2 && !lexicon.has(word)),
    isBesideHyphen: around.isBesideHyphen,
    isSetApart: around.isSetApart,
  };
}

function hasWords(text: string, words: string): boolean {
  // To compile the pattern costs a tenth of a word's advice.
  return text.toLowerCase().includes(words) && new RegExp(String.raw`\b${words}\b`, "i").test(text);
}

function isAnagram(key: string, other: string): boolean {
  return key.length === other.length && [...key].sort().join("") === [...other].sort().join("");
}

function prefixLength(key: string, holds: (prefix: string) => boolean): number {
  let length = 0;
  while (length < key.length && holds(key.slice(0, length + 1))) length++;
  return length;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
