import type { Gap } from "./gap.js";
import type { WordSource } from "./word-source.js";

/** Pointwise mutual information: how much likelier than chance a word is after the previous one and before the next, in nats. */
export function associationsOf(word: string, { previous, next }: Neighbours, lexicon: WordSource): [number, number] {
  // What goes before a noun goes before its plural, and the counts may have only one of them.
  const [singular, plural] = [word, `${word}s`].map((form) => (previous ? lexicon.association(previous, form) : 0));
  return [singular <= 0 && plural > 0 ? plural : singular, next ? lexicon.association(word, next) : 0];
}

interface Neighbours {
  previous?: string;
  next?: string;
}

/** The words that touch the gap's first missing word, with no punctuation between. */
export function neighboursOf({ left, right, words }: Gap): Neighbours {
  return {
    previous: /(\p{L}+)\s+$/u.exec(left.slice(-LONGEST_WORD))?.[1].toLowerCase(),
    next: words === 1 ? /^\s+(\p{L}+)(?![\p{L}-])/u.exec(right)?.[1].toLowerCase() : undefined,
  };
}

const LONGEST_WORD = 50;
