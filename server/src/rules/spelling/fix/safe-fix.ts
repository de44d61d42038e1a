import { type Misspelling, OWN_WORDS } from "../suggest/cascade.js";
import { derive } from "../../../lexicon/derivation.js";
import { drugLikeness, drugsNear, isSlipForDrug, mayBeDrug, SHORTEST_DRUG } from "./drug-names.js";
import { isSameDrug } from "../../../lexicon/drugs.js";
import { editDistance } from "../../../lexicon/edit-distance.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { meaningAtStake } from "./meaning.js";
import type { Ranked } from "../suggest/ranking.js";

export interface Verdict {
  /** Whether the best candidate may be applied unasked. */
  fix: boolean;
  caution?: string;
  /** The words that the caution names, which the writer must be able to choose. */
  mustShow?: string[];
}

/** How far the best candidate must lead the next, in nats: about thirty to one. */
const CLEAR_LEAD = 3.5;
/** Shorter words are too often abbreviations. */
const SHORTEST_FIXED = 4;
/** From this length, a word can be recognised through two edits. */
const LONG_WORD = 8;
const MOST_EDIT_COST = 11;
/** By the number of edits. An unknown word near a word as rare as this may as well be right. */
const MOST_WORD_COST = [Infinity, 17.5, 13.5];
/** A word that may be right after all is changed only by a common mistake, into a common word. */
const DOUBTFUL = { editCost: 4.5, wordCost: 12 };

const UNKNOWN_DRUG = "This may be a drug that Ossicle does not know. Check the name before you change it.";

/** Decides whether the best candidate is clearly right, and safe to apply with nobody looking. */
export function judgeFix(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Verdict {
  const [best, second] = ranked;
  if (!best) return { fix: false, caution: mayBeDrug(lexicon, typed) ? UNKNOWN_DRUG : undefined };
  const { key, neighbours } = typed;
  const isClear = !second || second.cost - best.cost >= CLEAR_LEAD;
  const meant = best.keys.join(" ");

  const isDrug = best.keys.some((word) => lexicon.is(word, Flag.drug));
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
    return { fix: false, caution, mustShow: [drugs[0], rival] };
  }
  const stake = meaningAtStake(lexicon, typed, best.keys);
  if (stake) return { fix: false, ...stake };

  // A word that the writer listed may be a drug too.
  if (ranked.some((other) => other !== best && other.source === OWN_WORDS)) return { fix: false };
  // Taking out a space leaves every letter as it was typed.
  if (meant === key) return { fix: true };

  if (isDrug) {
    if (best.keys.length > 1) return { fix: false };
    if (!isSlipForDrug(lexicon, key, meant)) return { fix: false, caution: UNKNOWN_DRUG };
    // A brand that is its generic with a letter in front, as `Easprin` nearly is, does not stand in the way.
    const isAlone = neighbours.every(
      (word) => word === meant || (word[0] !== key[0] && lexicon.generics.get(word) === meant),
    );
    return { fix: isAlone && Math.max(key.length, meant.length) >= SHORTEST_DRUG && !lexicon.has(key) };
  }
  if (drugs.length > 0) return { fix: false };
  const distance = editDistance(key, best.keys.join(""));
  const isEveryday = distance <= 1 && lexicon.is(meant, Flag.frequent) && typed.shape === "lower";
  if (mayBeDrug(lexicon, typed) && (typed.around.precedesDose || !isEveryday)) {
    return { fix: false, caution: distance > 1 || typed.around.precedesDose ? UNKNOWN_DRUG : undefined };
  }
  return { fix: isClear && isPlainSlip(lexicon, typed, best, distance) };
}

/** Whether the typed word is near enough to the candidate, and cannot well be a word or a name of its own. */
function isPlainSlip(lexicon: Lexicon, { key, shape, around }: Misspelling, best: Ranked, distance: number): boolean {
  const [meant, second] = best.keys;
  const isLong = key.length >= LONG_WORD;
  if (key.length < SHORTEST_FIXED || best.editCost > MOST_EDIT_COST || distance > (isLong ? 2 : 1)) return false;
  // This also rules out titles from Wikipedia that the lexicon lacks, which are not all spelled rightly.
  if (best.source !== OWN_WORDS && (!lexicon.has(meant) || lexicon.cost(meant) > MOST_WORD_COST[distance]))
    return false;
  if (second) return lexicon.association(meant, second) > 0 && !lexicon.isDoubtful(key);
  // A capital in mid-sentence may be a name or a brand.
  const isUnmistakable =
    lexicon.is(meant, Flag.medical) && (!lexicon.is(meant, Flag.general) || best.editCost <= DOUBTFUL.editCost);
  if (shape === "capitalised" && !around.startsSentence && !(isLong && isUnmistakable)) return false;
  if (distance > 1 && (key[0] !== meant[0] || (!lexicon.is(meant, Flag.medical) && drugLikeness(lexicon, key) > 0)))
    return false;
  if (distance === 0 || !(lexicon.has(key) || lexicon.isDoubtful(key) || derive(lexicon, key))) return true;
  return distance === 1 && best.editCost <= DOUBTFUL.editCost && lexicon.cost(meant) <= DOUBTFUL.wordCost;
}
