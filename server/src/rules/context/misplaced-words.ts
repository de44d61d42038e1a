import type { LanguageModel } from "../../inference/language-model.js";
import { isNegation } from "../../lexicon/negations.js";
import type { Span } from "../../prose/span.js";
import type { Gap } from "../../search/gap.js";
import { GapFiller } from "../../search/gap-filler.js";
import { DosingPlace, usualPartOf } from "../../search/safety/dosing-place.js";
import { SHORTHAND } from "../../search/safety/dosing-words.js";
import { areOpposites } from "../../search/safety/opposites.js";
import { pmiOf, neighboursOf } from "../../search/word-association.js";
import type { WordSource } from "../../search/word-source.js";

/**
 * Real words that are wrong where they stand: another word fits so much better that, even allowing for how seldom
 * one is typed for the other, it is the likelier to have been meant.
 */
export async function findMisplacedWords(
  models: LanguageModel[],
  lexicon: WordSource,
  sentence: string,
): Promise<(Span & { word: string; suggestions: string[] })[]> {
  const filler = new GapFiller(models, lexicon);
  const misplaced = [];
  for (const { word, start, end, ...suspect } of await screen(filler, sentence, suspectsIn(sentence, lexicon))) {
    const gap = gapAt(sentence, { start, end });
    const place = new DosingPlace(gap.left, gap.right, lexicon);
    const rivals = suspect.rivals.filter(
      (rival) => place.partsOf(rival.word).length === 0 && !areOpposites(word, rival.word),
    );
    if (rivals.length === 0 || place.partsOf(word).length > 0) continue;
    const words = [word, ...rivals.map((rival) => rival.word)].map((each) => each.toLowerCase());
    const neighbours = neighboursOf(gap);
    const [own, ...others] = (await filler.logFits(gap, words)).map(
      (fit, index) => fit + PMI_WEIGHT * pmiOf(words[index], neighbours, lexicon),
    );
    const suggestions = rivals
      .map((rival, index) => ({ text: rival.word, logOdds: others[index] + rival.logLikelihood - own }))
      .filter(({ logOdds }) => logOdds > LEAST_LOG_ODDS);
    if (suggestions.length > 0) misplaced.push({ start, end, word, suggestions: bestFirst(suggestions) });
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
  const words = suggestions.map(({ text }) => text.toLowerCase());
  const gap = gapAt(sentence, span);
  const fits = await new GapFiller(models, lexicon).logFits(gap, words);
  const reordered = bestFirst(
    suggestions.map(({ text, score }, index) => {
      // The speller's score has counted the word's frequency already.
      const gain = fits[index] - FREQUENCY_COUNTED * lexicon.logFrequency(words[index].split(" ")[0]);
      return { text, logOdds: score + SENTENCE_WEIGHT * gain };
    }),
  );
  // No model chooses between two drugs, units or opposites: they share their places in the speller's order.
  const place = new DosingPlace(gap.left, gap.right, lexicon);
  const guarded = suggestions
    .map(({ text }) => text)
    .filter((text) => place.partsOf(text).length > 0 || words.some((other) => areOpposites(text, other)));
  let next = 0;
  return reordered.map((text) => (guarded.includes(text) ? guarded[next++] : text));
}

interface Suspect extends Span {
  word: string;
  rivals: ReturnType<WordSource["confusables"]>;
}

// Chosen on cspell-train, and on other abstracts of pubmed-dev than the benchmark's.
const PMI_WEIGHT = 0.3;
const LEAST_LOG_ODDS = 0;
const LEAST_SCREENED_LOG_ODDS = -5;
const SENTENCE_WEIGHT = 0.5;
const FREQUENCY_COUNTED = 0.4;

/** One run masks every third suspect, which leaves each its neighbours. */
const STRIPES = 3;
/** In characters. With a reach on either side, it fits the models' windows. */
const STRETCH = 240;
const REACH = 120;

/** Words in lower case, or that open the sentence. Capitals elsewhere mark names and abbreviations. */
const WORD = /(?<![\p{L}\p{N}'’@/._-])(?:^\p{Lu}|\p{Ll})\p{Ll}+(?![\p{L}\p{N}'’@/_-]|\.\p{L})/gu;

function suspectsIn(sentence: string, lexicon: WordSource): Suspect[] {
  return [...sentence.matchAll(WORD)].flatMap(({ 0: word, index: start }) => {
    const key = word.toLowerCase();
    // No model is asked whether another drug or unit was meant, or whether a negation should go.
    if (!lexicon.has(word) || lexicon.isDrug(word) || SHORTHAND.has(key) || usualPartOf(key) === "unit") return [];
    if (isNegation(key)) return [];
    // A plural for a singular is grammar, and often a matter of style.
    const rivals = lexicon
      .confusables(word)
      .filter((rival) => !lexicon.isDrug(rival.word) && `${rival.word}s` !== word && rival.word !== `${word}s`);
    return rivals.length === 0 ? [] : [{ word, start, end: start + word.length, rivals }];
  });
}

/** DistilBERT alone clears nearly every word, several in one run. */
async function screen(filler: GapFiller, sentence: string, suspects: Suspect[]): Promise<Suspect[]> {
  const runs = new Map<string, Suspect[]>();
  suspects.forEach((suspect, index) => {
    const run = `${Math.floor(suspect.start / STRETCH)} ${index % STRIPES}`;
    runs.set(run, [...(runs.get(run) ?? []), suspect]);
  });
  const doubted: Suspect[] = [];
  for (const masked of runs.values()) {
    const starts = [Math.max(0, masked[0].start - REACH), ...masked.map(({ end }) => end)];
    const parts = starts.map((start, index) => sentence.slice(start, masked[index]?.start ?? start + REACH));
    (await filler.masked(parts)).forEach((prediction, index) => {
      const { word, rivals } = masked[index];
      const odds = rivals.map((rival) => prediction.probabilityOf(rival.word) * Math.exp(rival.logLikelihood));
      if (Math.max(...odds) > prediction.probabilityOf(word) * Math.exp(LEAST_SCREENED_LOG_ODDS)) {
        doubted.push(masked[index]);
      }
    });
  }
  return doubted.sort((left, right) => left.start - right.start);
}

function gapAt(sentence: string, { start, end }: Span): Gap {
  return { left: sentence.slice(Math.max(0, start - REACH), start), right: sentence.slice(end, end + REACH), words: 1 };
}

function bestFirst(scored: { text: string; logOdds: number }[]): string[] {
  return scored.sort((left, right) => right.logOdds - left.logOdds).map(({ text }) => text);
}
