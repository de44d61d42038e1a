import type { Misspelling } from "./cascade.js";
import { derive } from "./derivation.js";
import { editDistance, wordsWithin } from "./edit-distance.js";
import { spellingCost } from "./lexicon/letter-model.js";
import { Flag, type Lexicon } from "./lexicon/lexicon.js";
import { changesMeaning } from "./meaning.js";
import type { Ranked } from "./ranking.js";

/** `fix` says that the best candidate may be applied unasked. `caution` says what is at stake where it may not. */
export interface Verdict {
  fix: boolean;
  caution?: string;
  /** The words that the caution names, which the writer must be able to choose. */
  mustShow?: string[];
}

/** How far, in nats, the best candidate must lead the next: about thirty to one. */
const CLEAR_LEAD = 3.5;
/** Shorter words have too many neighbours, and are too often abbreviations. */
const SHORTEST_FIXED = { word: 4, drug: 6 };
const MOST_EDIT_COST = 11;
/**
 * How much worse the typed word must be as a drug's name than the drug that it would become, in nats. Names that differ
 * by one letter are both well formed, while a slip usually breaks a stem or a syllable. Chosen on hidden drugs.
 */
export const SAFETY = { brokenSpelling: 4.5, drugLike: 0 };

const NO_FIX: Verdict = { fix: false };
const UNKNOWN_DRUG: Verdict = {
  fix: false,
  caution: "This may be a drug that Ossicle does not know. Check the name before you change it.",
};

/** Decides whether the best candidate is clearly right, and safe to apply with nobody looking. */
export function judgeFix(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Verdict {
  const [best, second] = ranked;
  const { key, neighbours } = typed;
  const mayBeDrug = (): boolean => typed.around.precedesDose || looksLikeDrug(lexicon, key);
  if (!best) return mayBeDrug() ? UNKNOWN_DRUG : NO_FIX;

  const meant = best.keys.join("");
  const distance = editDistance(key, meant);
  const isDrug = best.keys.some((word) => lexicon.is(word, Flag.drug));
  const nearDrugs = [
    ...new Set([
      ...(isDrug && best.keys.length === 1 ? [meant] : []),
      ...neighbours.filter((word) => lexicon.is(word, Flag.drug)),
      ...(key.length >= SHORTEST_FIXED.drug && (isDrug || distance > 1) ? wordsWithin(lexicon.everydayDrugs, key, 2) : []),
    ]),
  ];
  const [drug] = nearDrugs;
  const rival = nearDrugs.find((other) => !isSameDrug(lexicon, other, drug));
  if (rival && key.length >= SHORTEST_FIXED.drug - 1) {
    const [one, other] = [drug, rival].map((name) => lexicon.form(name));
    return { fix: false, caution: `This is close to more than one drug, ${one} and ${other}. Choose the one that you mean.`, mustShow: [drug, rival] };
  }
  const caution = changesMeaning(lexicon, typed, best.keys, neighbours);
  if (caution) return { fix: false, caution };
  const isClear = !second || second.cost - best.cost >= CLEAR_LEAD;

  if (isDrug) {
    if (best.keys.length > 1 || distance > 1 || !isSlipFor(lexicon, key, meant)) return UNKNOWN_DRUG;
    return { fix: key.length >= SHORTEST_FIXED.drug && neighbours.every((word) => word === meant) && (isClear || editDistance(key, second.keys.join("")) > 1) };
  }
  if (drug) return NO_FIX;
  if (mayBeDrug() && !(distance <= 1 && lexicon.is(meant, Flag.frequent))) return UNKNOWN_DRUG;
  // A capital in mid-sentence may be a name or a brand, and a doubtful list may be right.
  const mayBeName = typed.shape === "capitalised" && !typed.around.startsSentence;
  if ((mayBeName && (distance > 1 || key.length < 8)) || lexicon.has(key) || ((lexicon.isDoubtful(key) || derive(lexicon, key)) && (distance > 1 || best.editCost > 4.5 || lexicon.cost(meant) > 12 || key[0] !== meant[0]))) return NO_FIX;
  if (best.form !== undefined && best.source !== "your words") return NO_FIX;
  const isNear = best.editCost <= MOST_EDIT_COST && distance <= (key.length >= 8 ? 2 : 1);
  const isWellJoined = best.keys.length === 1 || lexicon.association(best.keys[0], best.keys[1]) > 0;
  return { fix: isClear && isNear && isWellJoined && key.length >= SHORTEST_FIXED.word };
}

/** Whether a word one edit from a drug is far likelier a slip for it than another drug. */
function isSlipFor(lexicon: Lexicon, key: string, drug: string): boolean {
  // `aclidinium` and `clidinium`: a new drug is often an old one with another beginning.
  if (key[0] !== drug[0] && key.slice(2) !== drug.slice(2) === (key.length !== drug.length) && !(key[0] === drug[1] && key[1] === drug[0])) return false;
  const { drugLetters } = lexicon.files;
  return spellingCost(drugLetters, key) - spellingCost(drugLetters, drug) >= SAFETY.brokenSpelling;
}

function looksLikeDrug({ files }: Lexicon, key: string): boolean {
  return key.length >= SHORTEST_FIXED.drug && spellingCost(files.wordLetters, key) - spellingCost(files.drugLetters, key) > SAFETY.drugLike;
}

/** A brand and its generic, or two spellings of one name, are not two drugs. */
function isSameDrug(lexicon: Lexicon, a: string, b: string): boolean {
  return (lexicon.generics.get(a) ?? a) === (lexicon.generics.get(b) ?? b);
}
