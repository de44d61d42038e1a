import type { LanguageModel } from "../../inference/language-model.js";
import type { Span } from "../../prose/span.js";
import { GapFiller } from "../../search/gap-filler.js";
import { DosingPlace } from "../../search/safety/dosing-place.js";
import { areOpposites } from "../../search/safety/opposites.js";
import type { WordSource } from "../../search/word-source.js";
import { gapAt } from "./suspects.js";

/** A misspelling's suggestions, in the order that the speller and the sentence favour together. */
export async function rerankInContext(
  models: LanguageModel[],
  lexicon: WordSource,
  sentence: string,
  span: Span,
  suggestions: { text: string; score: number }[],
): Promise<string[]> {
  const words = suggestions.map(({ text }) => text.toLowerCase());
  const gap = gapAt(sentence, span);
  // By the mean of log probabilities, a word fits only where both models find that it does.
  const fits = (await new GapFiller(models, lexicon).read(gap, words)).map(({ bart, masked }) => (bart + masked) / 2);
  const reordered = suggestions
    .map(({ text, score }, index) => {
      // The speller's score has counted the word's frequency already.
      const gain = fits[index] - FREQUENCY_COUNTED * lexicon.logFrequency(words[index].split(" ")[0]);
      return { text, logOdds: score + SENTENCE_WEIGHT * gain };
    })
    .sort((left, right) => right.logOdds - left.logOdds);
  // No model chooses between two drugs, units or opposites: they share their places in the speller's order.
  const place = new DosingPlace(gap.left, gap.right, lexicon);
  const guarded = suggestions
    .map(({ text }) => text)
    .filter((text) => place.partsOf(text).length > 0 || words.some((other) => areOpposites(text, other)));
  let next = 0;
  return reordered.map(({ text }) => (guarded.includes(text) ? guarded[next++] : text));
}

// Chosen on cspell-train.
const SENTENCE_WEIGHT = 0.5;
const FREQUENCY_COUNTED = 0.4;
