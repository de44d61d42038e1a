import { contentStems, wordsOf } from "./words.js";

/** Measures how much a sentence says of what a text keeps coming back to, for its length. */
export function centralityIn(sentences: string[]): (sentence: string) => number {
  const spread = new Map<string, number>();
  for (const stem of sentences.flatMap(topicsOf)) spread.set(stem, (spread.get(stem) ?? 0) + 1);

  return (sentence) => {
    const words = wordsOf(sentence);
    const weight = topicsOf(sentence).reduce((sum, stem) => sum + Math.log(spread.get(stem) ?? 1), 0);
    const numberShare = words.filter((word) => /^\d/.test(word)).length / Math.max(1, words.length);
    return (weight / Math.max(words.length, USUAL_SENTENCE_WORDS)) * Math.max(0, 1 - NUMBER_PENALTY * numberShare);
  };
}

// Both were chosen on pubmed-dev's rows 201 to 700, for the sentence most like an abstract's conclusion.
/** Up to this length, more content is better. Past it, only denser content is. */
const USUAL_SENTENCE_WORDS = 25;
/** A sentence that is full of figures is a detail. */
const NUMBER_PENALTY = 2;

function topicsOf(sentence: string): string[] {
  return [...new Set(contentStems(sentence))].filter((stem) => !/^\d/.test(stem));
}
