import type { LanguageModel } from "../inference/language-model.js";
import { FirstToken } from "./first-token.js";
import { encodeMasked } from "./gap.js";
import type { WordSource } from "./word-source.js";
import { WordStarts } from "./word-starts.js";

/** DistilBERT's prediction for the word between each part and the next. It is tuned to give a word's first piece at a single mask. */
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
