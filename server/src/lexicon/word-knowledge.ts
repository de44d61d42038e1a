import { inCaseOf } from "./casing.js";
import { findConfusables, mistakeLogLikelihood } from "./confusables.js";
import type { Dialect } from "./dialects.js";
import { isKey, keyOf } from "./key.js";
import { Flag, type Lexicon } from "./lexicon.js";
import { SortedTable } from "./tables.js";
import { NOT_A_WORD } from "./trie.js";
import { Memo } from "../memo.js";
import type { NearWordSearch } from "./near-words.js";

/** What the lexicon tells the other features about words. */
export interface WordKnowledge {
  has(word: string): boolean;
  /** Slurs and obscenities are known, and never offered. */
  mayOffer(word: string): boolean;
  /** The word with its own capitals and accents. */
  form(word: string): string;
  /** Commonest first. */
  withPrefix(prefix: string, limit: number): string[];
  /** Commonest first. */
  matching(prefix: string, suffix: string, limit: number): string[];
  /** The natural log of the word's share of medical prose. */
  logFrequency(word: string): number;
  /** How much likelier than chance it is that `second` follows `first`, in nats. */
  association(first: string, second: string): number;
  /** The uncommon words that medical prose has in a context such as `sinus *` or `in * analysis`, with their shares. */
  wordsBetween(context: string): [string, number][];
  /** The jargon that starts with this word, in its US spelling and longest first. */
  layTermsFrom(word: string): { term: string; lay: string[] }[];
  /** The words that terms, or the usual phrases of medical prose, have in a context such as `cox * hazards`. */
  wordsInContext(source: "termContexts" | "collocations", context: string): ContextEntry[];
  isDrug(word: string): boolean;
  genericName(word: string): string | undefined;
  inDialect(word: string, dialect: Dialect): string;
  /** Undefined for a word that both dialects use. */
  dialectOf(word: string): Dialect | undefined;
  /** Real words near a real word, each with the likelihood of typing `word` when it was meant. */
  confusables(word: string): { word: string; logLikelihood: number }[];
  /** The same for any two words. */
  mistakeLogLikelihood(typed: string, meant: string): number;
}

export interface ContextEntry {
  word: string;
  share: number;
  /** Whether the context and the word are all of a term. */
  isWholeTerm: boolean;
}

/** In steps. The dearest cost of all marks the words that are never offered. */
const DEAREST_OFFERED = NOT_A_WORD - 2;

/** The lexicon as the other features see it: asked by words as they are typed, and answering with their own forms. */
export class LexiconKnowledge implements WordKnowledge {
  private readonly confusablesByKey = new Memo((key) => findConfusables(this.lexicon, this.search, key));

  constructor(
    private readonly lexicon: Lexicon,
    private readonly search: NearWordSearch,
  ) {}

  has(word: string): boolean {
    return this.lexicon.has(keyOf(word));
  }

  mayOffer(word: string): boolean {
    const { words } = this.lexicon;
    const node = words.find(keyOf(word));
    return node >= 0 && words.costs[node] <= DEAREST_OFFERED;
  }

  form(word: string): string {
    return this.lexicon.form(keyOf(word));
  }

  withPrefix(prefix: string, limit: number): string[] {
    return this.matching(prefix, "", limit);
  }

  matching(prefix: string, suffix: string, limit: number): string[] {
    const { words } = this.lexicon;
    const [start, end] = [keyOf(prefix), keyOf(suffix)];
    const byCost: string[][] = [];
    let count = 0;
    let dearest = DEAREST_OFFERED;
    words.walk(start, (key, node) => {
      const fits = key.length >= start.length + end.length && key.endsWith(end) && !key.endsWith("'s");
      if (fits && words.costs[node] <= dearest) {
        (byCost[words.costs[node]] ??= []).push(key);
        // Once there are enough words, only a commoner one can displace the rarest.
        for (count++; count >= limit && dearest >= 0; dearest--) count -= byCost[dearest]?.length ?? 0;
      }
      return dearest;
    });
    return byCost
      .flat()
      .slice(0, limit)
      .map((key) => this.lexicon.form(key));
  }

  logFrequency(word: string): number {
    return -this.lexicon.cost(keyOf(word));
  }

  association(first: string, second: string): number {
    return this.lexicon.association(keyOf(first), keyOf(second));
  }

  wordsBetween(context: string): [string, number][] {
    const entries = this.lexicon.phrases.get(context)?.split("\t") ?? [];
    return entries.map((entry) => entry.split(" ")).map(([word, thousandths]) => [word, Number(thousandths) / 1000]);
  }

  layTermsFrom(word: string): { term: string; lay: string[] }[] {
    const entries = this.lexicon.layTerms.get(keyOf(word))?.split("\t") ?? [];
    return entries.map((entry) => entry.split("|")).map(([term, ...lay]) => ({ term, lay }));
  }

  wordsInContext(source: "termContexts" | "collocations", context: string): ContextEntry[] {
    const entries = new SortedTable(this.lexicon.files[source]).get(context)?.split("\t") ?? [];
    return entries
      .map((entry) => entry.split(" "))
      .map(([word, thousandths, whole]) => ({ word, share: Number(thousandths) / 1000, isWholeTerm: whole === "1" }));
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

  mistakeLogLikelihood(typed: string, meant: string): number {
    const keys = [keyOf(typed), keyOf(meant)];
    return keys.every(isKey) ? mistakeLogLikelihood(this.lexicon, keys[0], keys[1]) : -Infinity;
  }

  confusables(word: string): { word: string; logLikelihood: number }[] {
    const key = keyOf(word);
    if (!isKey(key)) return [];
    return this.confusablesByKey.get(key).map((other) => ({ ...other, word: inCaseOf(word, other.word) }));
  }
}
