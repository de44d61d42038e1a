import type { LanguageModel } from "../inference/language-model.js";
import { FirstToken } from "./first-token.js";
import { encodeMasked, type Gap, partsOf } from "./gap.js";
import type { WordSource } from "./word-source.js";
import { WordStarts } from "./word-starts.js";

/** What a masked model expects as a gap's first word. */
export interface MaskedGap {
  words(): string[];
  score(words: string[]): Promise<MaskedScore[]>;
}

/** Log probabilities. */
export interface MaskedScore {
  whole: number;
  /** Of the word's first token and of its last. */
  start: number;
  end: number;
  /** Of the likeliest tokens at the same masks. */
  best: number;
  tokens: number;
}

/** DistilBERT's prediction for a gap. It is tuned to give a word's first piece at a single mask. */
export async function predictFirstPieces(
  model: LanguageModel,
  lexicon: WordSource,
  gap: Gap,
  tuned: boolean,
): Promise<MaskedGap> {
  const [first] = await predictMasked(model, lexicon, partsOf(gap), tuned);
  const scoreOf = (word: string): MaskedScore => {
    const { start, probability, share } = first.read(word);
    return {
      whole: Math.log(probability * share),
      start: Math.log(probability),
      end: Math.log(share),
      best: first.bestLogProbability,
      tokens: start === word ? 1 : 2,
    };
  };
  return { words: () => first.words(), score: (words) => Promise.resolve(words.map(scoreOf)) };
}

/** The first token of the word between each part and the next. */
export async function predictMasked(
  model: LanguageModel,
  lexicon: WordSource,
  parts: string[],
  tuned: boolean,
): Promise<FirstToken[]> {
  const starts = await WordStarts.of(model, lexicon);
  const { source, masks } = await encodeMasked(model, parts, tuned);
  const predictions = await model.predictMasked(source, masks, FirstToken.WANTED);
  return predictions.map((prediction) => new FirstToken(prediction, starts));
}
