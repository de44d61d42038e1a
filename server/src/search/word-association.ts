import type { FirstToken } from "./first-token.js";
import { mean, normalised, total } from "./fusion.js";
import type { Gap } from "./gap.js";
import { singularOf, wantsSingular } from "./ngram-counts.js";
import { PIECE_POWER, NGRAM_FREQUENCY_WEIGHT, NGRAM_WEIGHT, weightsFor } from "./weights.js";
import type { WordSource } from "./word-source.js";

/**
 * Corrects the models by the lexicon's counts, and keeps the total probability. The models learnt few long medical
 * words well, whereas the counts know that `sinus` goes with `tachycardia`.
 */
export function weighByAssociation(
  words: Map<string, number>,
  gap: Gap,
  lexicon: WordSource,
  { ngrams, masked, first }: { ngrams: Map<string, number>; masked: FirstToken; first: FirstToken },
  weights = weightsFor(gap),
): Map<string, number> {
  const neighbours = neighboursOf(gap);
  const singular = wantsSingular(gap, lexicon);
  const sum = total(words);
  const favour = (word: string, probability: number): number => {
    const commonness = weights.frequency * (lexicon.logFrequency(word) - USUAL_LOG_FREQUENCY);
    if (first.starts.isOneToken(word)) {
      const isHopeless = probability < HOPELESS_SHARE * sum;
      return commonness + (isHopeless ? 0 : weights.pmi * pmiOf(word, neighbours, lexicon));
    }
    if (singular && singularOf(word, lexicon)) return commonness;
    const bonus =
      weights.longWordBonus + weights.longWordFrequency * (lexicon.logFrequency(word) - LONG_WORD_LOG_FREQUENCY);
    return commonness + bonus + weights.longWordPmi * pmiOf(word, neighbours, lexicon);
  };
  // An n-gram counts for more where the models expect at least the word's first piece.
  const fromNgrams = (word: string): number => {
    if (!ngrams.has(word)) return 0;
    const expected = mean(first.pieceOf(word).probability, masked.pieceOf(word).probability, weights);
    const commonness = Math.exp(NGRAM_FREQUENCY_WEIGHT * (lexicon.logFrequency(word) - USUAL_LOG_FREQUENCY));
    return NGRAM_WEIGHT * ngrams.get(word)! * expected ** PIECE_POWER * commonness;
  };
  const weighed = new Map(
    [...words].map(([word, probability]) => [
      word,
      fromNgrams(word) + (probability > 0 ? probability * Math.exp(favour(word, probability)) : 0),
    ]),
  );
  // Words that the decoder did not finish are estimates, which can take the total a little past 1.
  return normalised(weighed, Math.min(1, sum));
}

/** Pointwise mutual information: how much likelier than chance a word is between these neighbours, in nats. */
export function pmiOf(word: string, { previous, next }: Neighbours, lexicon: WordSource): number {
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

const LONGEST_WORD = 50;
/** Of a usual answer, and of a usual one of several tokens. */
const USUAL_LOG_FREQUENCY = -10;
const LONG_WORD_LOG_FREQUENCY = -12;
/** PMI seldom lifts a one-token word with less than this among the first, so none is looked up. */
const HOPELESS_SHARE = 1e-3;
