import { editCost, RARITY_WEIGHT } from "./error-model.js";
import { Flag, type Lexicon } from "./lexicon.js";
import type { NearWordSearch } from "./near-words.js";

/** One edit, or two common ones, to a word that is in use. */
const CONFUSABLE_REACH = { editCost: 8, cost: 18 };
/** A rare word is itself a sign of a mistake, so a medical word in common use may be meant from two edits away. */
const RARE_WORD = { cost: 14, reach: { editCost: 14, cost: 22, headStart: 3 } };
/** Favours medical words in choosing which confusables to keep, in nats. */
const MEDICAL_BONUS = 3;
const MOST_CONFUSABLES = 8;
/** About one word in a hundred is mistyped. The error model prices only which mistake it is. */
const MISTAKE_COST = Math.log(100);
/** Words that sound the same are confused more often than their edits suggest. */
const SAME_SOUND_BONUS = 1.5;
/** A guess, in nats: a word on the list of sound-alikes is written for its fellow about once in twelve times. */
const SOUND_ALIKE_COST = 2.5;

/** How likely it is that one word is typed where another was meant, by its letters and its sound alone. */
export function mistakeLogLikelihood(lexicon: Lexicon, typed: string, meant: string): number {
  const bonus = lexicon.homophones(typed).includes(meant) ? SAME_SOUND_BONUS : 0;
  return bonus - editCost(lexicon.files.edits, typed, meant) - MISTAKE_COST;
}

/** The real words that may have been meant by a real word, each with the log likelihood of that mistake. */
export function findConfusables(
  lexicon: Lexicon,
  search: NearWordSearch,
  key: string,
): { word: string; logLikelihood: number }[] {
  const homophones = lexicon.homophones(key);
  const costs = new Map(search.find(key, CONFUSABLE_REACH).map((near) => [near.key, near.editCost]));
  if (lexicon.cost(key) > RARE_WORD.cost) {
    for (const near of search.find(key, RARE_WORD.reach)) {
      if (lexicon.is(near.key, Flag.medical) && !lexicon.is(near.key, Flag.frequent))
        costs.set(near.key, near.editCost);
    }
  }
  for (const other of homophones.filter((word) => word !== key)) {
    const cost = editCost(lexicon.files.edits, key, other) - SAME_SOUND_BONUS;
    if (cost <= CONFUSABLE_REACH.editCost + SAME_SOUND_BONUS) costs.set(other, cost);
  }
  for (const other of lexicon.soundAlikes.get(key)?.split(" ") ?? []) costs.set(other, SOUND_ALIKE_COST - MISTAKE_COST);
  const american = lexicon.inDialect(key, "en-US");
  const merit = (word: string): number =>
    (lexicon.is(word, Flag.medical) ? MEDICAL_BONUS : 0) - costs.get(word)! - lexicon.cost(word) * RARITY_WEIGHT;
  return [...costs.keys()]
    .filter((word) => !lexicon.is(word, Flag.name) && lexicon.inDialect(word, "en-US") !== american)
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, MOST_CONFUSABLES)
    .map((word) => ({ word, logLikelihood: -costs.get(word)! - MISTAKE_COST }));
}
