import { inCaseOf } from "./casing.js";
import { editCost, RARITY_WEIGHT } from "./error-model.js";
import type { Dialect, WordKnowledge } from "./finding.js";
import { isKey, keyOf } from "./lexicon/key.js";
import { Flag, type Lexicon } from "./lexicon/lexicon.js";
import { NOT_A_WORD } from "./lexicon/trie.js";
import { Memo } from "./memo.js";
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

/** The lexicon as the other features see it: asked by words as they are typed, and answering with their own forms. */
export class LexiconKnowledge implements WordKnowledge {
  private readonly confusablesByKey = new Memo((key) => this.findConfusables(key));

  constructor(
    private readonly lexicon: Lexicon,
    private readonly search: NearWordSearch,
  ) {}

  has(word: string): boolean {
    return this.lexicon.has(keyOf(word));
  }

  hasPrefix(prefix: string): boolean {
    return this.lexicon.words.descend(keyOf(prefix)) >= 0;
  }

  withPrefix(prefix: string, limit: number): string[] {
    return this.matching(prefix, "", limit);
  }

  matching(prefix: string, suffix: string, limit: number): string[] {
    const { words } = this.lexicon;
    const [start, end] = [keyOf(prefix), keyOf(suffix)];
    const best: { key: string; cost: number }[] = [];
    if (limit < 1) return [];
    words.walk(start, (key, node) => {
      if (key.length >= start.length + end.length && key.endsWith(end) && !key.endsWith("'s")) {
        const cost = words.costs[node];
        best.splice(best.findLastIndex((other) => other.cost <= cost) + 1, 0, { key, cost });
        if (best.length > limit) best.pop();
      }
      // The dearest cost of all marks the words that are never offered.
      return best.length === limit ? best[limit - 1].cost - 1 : NOT_A_WORD - 2;
    });
    return best.filter(({ cost }) => cost < NOT_A_WORD - 1).map(({ key }) => this.lexicon.form(key));
  }

  logFrequency(word: string): number {
    return -this.lexicon.cost(keyOf(word));
  }

  association(first: string, second: string): number {
    return this.lexicon.association(keyOf(first), keyOf(second));
  }

  isDrug(word: string): boolean {
    return this.lexicon.is(keyOf(word), Flag.drug);
  }

  genericName(word: string): string | undefined {
    return this.isDrug(word) ? this.lexicon.generics.get(keyOf(word)) : undefined;
  }

  inDialect(word: string, dialect: Dialect): string {
    const key = keyOf(word);
    const converted = this.lexicon.inDialect(key, dialect);
    return converted === key ? word : inCaseOf(word, converted);
  }

  dialectOf(word: string): Dialect | undefined {
    return this.lexicon.dialectOf(keyOf(word));
  }

  confusables(word: string): { word: string; logLikelihood: number }[] {
    const key = keyOf(word);
    if (!isKey(key)) return [];
    return this.confusablesByKey.get(key).map((other) => ({ ...other, word: inCaseOf(word, other.word) }));
  }

  private findConfusables(key: string): { word: string; logLikelihood: number }[] {
    const { lexicon } = this;
    const homophones = lexicon.homophones(key);
    const costs = new Map(this.search.find(key, CONFUSABLE_REACH).map((near) => [near.key, near.editCost]));
    if (lexicon.cost(key) > RARE_WORD.cost) {
      for (const near of this.search.find(key, RARE_WORD.reach)) {
        if (lexicon.is(near.key, Flag.medical) && !lexicon.is(near.key, Flag.frequent))
          costs.set(near.key, near.editCost);
      }
    }
    for (const other of homophones.filter((word) => word !== key)) {
      const cost = editCost(lexicon.files.edits, key, other) - SAME_SOUND_BONUS;
      if (cost <= CONFUSABLE_REACH.editCost + SAME_SOUND_BONUS) costs.set(other, cost);
    }
    const american = lexicon.inDialect(key, "en-US");
    const merit = (word: string): number =>
      (lexicon.is(word, Flag.medical) ? MEDICAL_BONUS : 0) - costs.get(word)! - lexicon.cost(word) * RARITY_WEIGHT;
    return [...costs.keys()]
      .filter((word) => !lexicon.is(word, Flag.name) && lexicon.inDialect(word, "en-US") !== american)
      .sort((a, b) => merit(b) - merit(a))
      .slice(0, MOST_CONFUSABLES)
      .map((word) => ({ word, logLikelihood: -costs.get(word)! - MISTAKE_COST }));
  }
}
