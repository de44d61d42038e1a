import { channelCost } from "./by-ear.js";
import { type IntendedWord, type Misspelling, OWN_WORDS } from "./cascade.js";
import type { Dialect } from "../../../lexicon/dialects.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";

export interface Ranked extends IntendedWord {
  /** Lower is better. In nats, up to a constant. */
  cost: number;
}

/** In nats, or as factors on nats. Chosen on the dev sets. */
const WEIGHTS = {
  rarity: 0.75,
  neighbours: 0.6,
  nameInLowerCase: 2.5,
  medical: 1,
  otherDialect: 3,
  drugBeforeDose: 3,
  unitAfterNumber: 4,
  /** Words that are often seen together are often typed together. Others seldom are. */
  familiarPair: -1,
  strangePair: 2,
};
/** A word that the writer listed is one that they use. */
const OWN_WORD_COST = 11;

/** Orders candidates by the error model, the words' frequencies and their neighbours. */
export function rank(lexicon: Lexicon, candidates: IntendedWord[], typed: Misspelling, dialect?: Dialect): Ranked[] {
  const ranked = candidates
    .map((candidate) => ({
      source: candidate.source,
      editCost: candidate.editCost,
      form: candidate.form,
      keys: candidate.keys.map((key) => lexicon.inDialect(key, dialect)),
      cost:
        channelCost(candidate.editCost, typed.homophones.includes(candidate.keys.join(" "))) +
        languageCost(lexicon, candidate, typed) +
        (dialect ? 0 : leaningCost(lexicon, candidate, typed)),
    }))
    .sort((a, b) => a.cost - b.cost);
  // Where a dialect is set, both of a word's spellings have become one.
  const seen = new Set<string>();
  return ranked.filter(({ keys }) => seen.size < seen.add(keys.join(" ")).size);
}

/** Where no dialect is set, the document's own spellings show which its writer uses. */
function leaningCost(lexicon: Lexicon, { keys }: IntendedWord, { usage: { dialect } }: Misspelling): number {
  return dialect && (lexicon.dialectOf(keys[0]) ?? dialect) !== dialect ? WEIGHTS.otherDialect : 0;
}

function languageCost(lexicon: Lexicon, { keys, source }: IntendedWord, { shape, around }: Misspelling): number {
  const [first, second] = keys;
  let cost =
    -WEIGHTS.neighbours *
    (lexicon.association(around.previous, first) + lexicon.association(second ?? first, around.next));
  for (const key of keys) {
    cost += WEIGHTS.rarity * (source === OWN_WORDS ? OWN_WORD_COST : lexicon.cost(key));
    if (shape === "lower" && lexicon.is(key, Flag.name) && !lexicon.is(key, Flag.drug) && key !== "i")
      cost += WEIGHTS.nameInLowerCase;
  }
  if (second) {
    const association = lexicon.association(first, second);
    return cost - WEIGHTS.rarity * association + (association > 0 ? WEIGHTS.familiarPair : WEIGHTS.strangePair);
  }
  if (lexicon.is(first, Flag.quantity) && around.followsNumber) cost -= WEIGHTS.unitAfterNumber;
  if (lexicon.is(first, Flag.medical)) cost -= WEIGHTS.medical;
  return lexicon.is(first, Flag.drug) && around.precedesDose ? cost - WEIGHTS.drugBeforeDose : cost;
}
