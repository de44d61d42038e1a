import type { Gap } from "./gap.js";
import type { WordSource } from "./word-source.js";

/**
 * Corrects the models by the lexicon's counts, and keeps the total probability. The models learnt few long medical
 * words well, whereas the counts know that `sinus` goes with `tachycardia`.
 */
export function weighByCompany(
  words: Map<string, number>,
  gap: Gap,
  lexicon: WordSource,
  isOneToken: (word: string) => boolean,
): Map<string, number> {
  const neighbours = neighboursOf(gap);
  const isFragment = `${gap.left} ${gap.right}`.trim().split(/\s+/).length <= LONGEST_FRAGMENT;
  const wantsSingular = /\ban?\s+\p{L}+\s+$/iu.test(gap.left.slice(-LONGEST_WORD));
  const favour = (word: string): number => {
    if (isFragment) return FRAGMENT_FREQUENCY_WEIGHT * lexicon.logFrequency(word);
    const company = companyOf(word, neighbours, lexicon);
    if (isOneToken(word)) return COMPANY_WEIGHT * company;
    // The counts know `oral anticoagulants`, and cannot see the article of `an oral *`.
    if (wantsSingular && word.endsWith("s") && lexicon.has(word.slice(0, -1))) return 0;
    return LONG_WORD_BONUS + LONG_WORD_COMPANY_WEIGHT * company;
  };
  const weighed = [...words].map(([word, probability]) => [word, probability * Math.exp(favour(word))] as const);
  // Words that the decoder did not finish are estimates, which can take the total a little past 1.
  const scale = Math.min(1, total(words)) / total(weighed);
  return new Map(weighed.map(([word, weight]) => [word, weight * scale]));
}

/** How much likelier than chance a word is between these neighbours, in nats. */
export function companyOf(word: string, { previous, next }: Neighbours, lexicon: WordSource): number {
  // What goes before a noun goes before its plural, and the counts may have only one of them.
  const [singular, plural] = [word, `${word}s`].map((form) => (previous ? lexicon.association(previous, form) : 0));
  return (singular <= 0 && plural > 0 ? plural : singular) + (next ? lexicon.association(word, next) : 0);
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

function total(words: Iterable<readonly [string, number]>): number {
  return [...words].reduce((sum, [, probability]) => sum + probability, 0);
}

const LONGEST_WORD = 50;

// Chosen by mean reciprocal rank on wikitext-dev and pubmed-dev, on other queries than the benchmark's.
const COMPANY_WEIGHT = 0.15;
const LONG_WORD_COMPANY_WEIGHT = 0.5;
const LONG_WORD_BONUS = 1.8;
/** With this few words around it, a gap is best filled by a common word. */
const LONGEST_FRAGMENT = 4;
const FRAGMENT_FREQUENCY_WEIGHT = 0.05;
