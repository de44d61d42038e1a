import { basesOf } from "./derivation.js";
import { RARITY_WEIGHT } from "./error-model.js";
import type { NearWord, NearWordSearch } from "./near-words.js";

/** About one unlikely edit, or two likely ones. */
const SLIP_EDIT_COST = 9;
/**
 * A doubtful word is a slip for a neighbour that explains it at no more than this beyond its own cost. Doubtful lists
 * are collected from real writing, so being on one says less than it seems to. Chosen on the dev sets.
 */
const SLIP_ALLOWANCE = 1.5;
/** About thirty times. Between two rare words, neither is evidence against the other. */
const MUCH_COMMONER = 3.5;

/**
 * The commoner words that a doubtful word is probably a slip for. This is what cleans the sources when the lexicon is
 * compiled, and what keeps typos from passing as derived or rare words when text is checked.
 */
export function likelySlips(search: NearWordSearch, key: string, ownCost: number): NearWord[] {
  // Two forms of one word are no evidence against each other.
  const formsOf = (word: string): string[] => [word, ...basesOf(word)];
  return search
    .find(key, { editCost: SLIP_EDIT_COST, cost: ownCost * RARITY_WEIGHT + SLIP_ALLOWANCE })
    .filter(({ cost, editCost }) => (cost - editCost) / RARITY_WEIGHT <= ownCost - MUCH_COMMONER)
    .filter((word) => !formsOf(word.key).some((form) => formsOf(key).includes(form)));
}
