import type { Gap } from "./gap.js";

/** How much each source of evidence counts. */
export interface Weights {
  /** BART's part of the mean of the two models. */
  bart: number;
  /** These multiply nats, and are added to a word's log probability. */
  frequency: number;
  pmi: number;
  longWordPmi: number;
  longWordFrequency: number;
  /** In nats, for a word of several tokens. */
  longWordBonus: number;
}

/** With only a few words around a gap, DistilBERT knows as much as BART, and a common word is the best guess. */
export function weightsFor({ left, right }: Gap): Weights {
  return `${left} ${right}`.trim().split(/\s+/).length <= LONGEST_FRAGMENT ? IN_FRAGMENT : IN_SENTENCE;
}

/** PMI flatters rare words, and a shape has many with the same neighbours: `oral antihistamine`, `oral anticoagulant`. */
export function weightsForShape(gap: Gap): Weights {
  return { ...weightsFor(gap), longWordFrequency: 0.25 };
}

const LONGEST_FRAGMENT = 4;

// Chosen by mean reciprocal rank on wikitext-dev and pubmed-dev, on other queries than the benchmark's.
const IN_FRAGMENT: Weights = {
  bart: 0.48,
  frequency: 0.05,
  pmi: 0.13,
  longWordPmi: 0.13,
  longWordFrequency: 0,
  longWordBonus: 0,
};
const IN_SENTENCE: Weights = {
  bart: 0.63,
  frequency: 0,
  pmi: 0.22,
  longWordPmi: 0.55,
  longWordFrequency: 0,
  longWordBonus: 1.1,
};
export const MEAN_POWER = 0.5;
export const NGRAM_WEIGHT = 22;
export const NGRAM_FREQUENCY_WEIGHT = 0.2;
export const PIECE_POWER = 0.3;
