import type { LanguageModel } from "../inference/language-model.js";
import { FirstToken } from "./first-token.js";
import { encodeGap, type Gap } from "./gap.js";
import type { WordSource } from "./word-source.js";
import { WordStarts } from "./word-starts.js";

/** DistilBERT's prediction for each missing word. It is tuned to give a word's first piece at a single mask. */
export async function predictMasked(
  model: LanguageModel,
  lexicon: WordSource,
  gap: Gap,
  tuned: boolean,
): Promise<FirstToken[]> {
  const starts = await WordStarts.of(model, lexicon);
  const { source, left } = await encodeGap(model, gap, tuned);
  const positions = Array.from({ length: gap.words }, (_, index) => left.length + index);
  const predictions = await model.predictMasked(source, positions, FirstToken.WANTED);
  return predictions.map((prediction) => new FirstToken(prediction, starts));
}
