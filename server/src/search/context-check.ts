import type { LanguageModel } from "../inference/language-model.js";
import type { Span } from "../prose/span.js";
import type { Gap } from "./gap.js";
import { GapFiller } from "./gap-filler.js";
import type { WordSource } from "./word-source.js";

/** Real words that are wrong where they stand: a word that is easily typed for them fits far better. */
export async function findMisplacedWords(
  models: LanguageModel[],
  lexicon: WordSource,
  sentence: string,
  signal?: AbortSignal,
): Promise<(Span & { word: string; suggestions: string[] })[]> {
  const filler = new GapFiller(models, lexicon);
  const misplaced = [];
  for (const { 0: word, index: start } of sentence.matchAll(/(?<![\p{L}-])\p{Ll}{3,}(?![\p{L}-])/gu)) {
    signal?.throwIfAborted();
    const rivals = lexicon.confusables(word);
    if (rivals.length === 0) continue;
    const span = { start, end: start + word.length };
    const fits = await filler.oneOf(gapAt(sentence, span), [word, ...rivals.map((rival) => rival.word)]);
    const better = rivals.filter(
      (rival) => Math.log(fits.get(rival.word)! / fits.get(word)!) + rival.logLikelihood > 2,
    );
    if (better.length > 0) misplaced.push({ ...span, word, suggestions: better.map((rival) => rival.word) });
  }
  return misplaced;
}

/** A misspelling's suggestions, in the order that the speller and the sentence favour together. */
export async function rerankInContext(
  models: LanguageModel[],
  lexicon: WordSource,
  sentence: string,
  span: Span,
  suggestions: { text: string; score: number }[],
): Promise<string[]> {
  const fits = await new GapFiller(models, lexicon).oneOf(
    gapAt(sentence, span),
    suggestions.map(({ text }) => text),
  );
  const scored = suggestions.map(({ text, score }) => ({ text, score: score + Math.log(fits.get(text)!) / 2 }));
  return scored.sort((left, right) => right.score - left.score).map(({ text }) => text);
}

function gapAt(sentence: string, { start, end }: Span): Gap {
  return { left: sentence.slice(Math.max(0, start - 200), start), right: sentence.slice(end, end + 200), words: 1 };
}
