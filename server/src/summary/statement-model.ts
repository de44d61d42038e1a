import type { Decoder, LanguageModel, Prediction } from "../inference/language-model.js";
import { sentencesIn, wordsOf } from "./words.js";

/**
 * The model, made to write one statement. It starts as if it had already written `opening`, which is no part of its
 * output, and it stops at the end of the sentence in which it has said enough. Left alone, the news models write
 * three sentences, and spend their beams on variants of the last.
 */
export async function asStatementModel(
  model: LanguageModel,
  { opening, enoughWords }: StatementStyle,
): Promise<LanguageModel> {
  const [openingTokens] = await model.tokenize([opening]);
  const spec = { ...model.spec, decoderStart: [...model.spec.decoderStart, ...openingTokens] };
  const steered = { ...model, spec };
  return {
    ...steered,
    decode: (source, work) => model.decode(source, (decoder) => work(stopping(decoder, steered, enoughWords))),
  };
}

export interface StatementStyle {
  opening: string;
  /** A statement takes no further sentence once it has this many words. */
  enoughWords: number;
}

export const STATEMENT_STYLES = {
  plain: { opening: "", enoughWords: 20 },
  // Without this opening, the models give a study's title or its background. It is only for a text that has results,
  // since they would make some up.
  finding: { opening: "The results show that", enoughWords: 6 },
} satisfies Record<string, StatementStyle>;

function stopping(decoder: Decoder, model: LanguageModel, enoughWords: number): Decoder {
  const paths: number[][] = [];
  return {
    async extend(tokens, wanted) {
      const predicted: number[][] = [];
      for (const { token, parent, predict } of tokens) {
        const path = [...(paths[parent] ?? []), token];
        paths.push(path);
        if (predict) predicted.push(path.slice(model.spec.decoderStart.length));
      }
      const predictions = await decoder.extend(tokens, wanted);
      // Only what comes next tells the end of a sentence from the point of "2.5" or "Dr.".
      const continued = predicted.map((path, index) => [...path, predictions[index].top[0].token]);
      const texts = await model.detokenize([...predicted, ...continued]);
      return predictions.map((prediction, index) =>
        wordsOf(texts[index]).length >= enoughWords && endsSentence(texts[index], texts[predicted.length + index])
          ? ended(prediction, model.spec.endToken)
          : prediction,
      );
    },
  };
}

function endsSentence(text: string, continued: string): boolean {
  if (!/[.?!]["”)]?$/.test(text)) return false;
  // The next token may be the end, or a bare space, and neither shows in the text.
  const probe = continued.trim() === text.trim() ? `${text} The` : continued;
  return sentencesIn(probe).length > sentencesIn(text).length;
}

/** The beam may still go on, since the search needs some beam to, but at a cost that none can make up. */
function ended(prediction: Prediction, endToken: number): Prediction {
  const others = prediction.top.filter(({ token }) => token !== endToken);
  const top = [{ token: endToken, logProbability: 0 }, ...others.map(({ token }) => ({ token, logProbability: -1e4 }))];
  return { ...prediction, top };
}
