import { powerMean } from "./fusion.js";
import { contextLength, type Gap } from "./gap.js";
import type { GapWord } from "./gap-words.js";
import RANKERS from "./ranker-weights.json" with { type: "json" };
import { NO_EVIDENCE } from "./term-evidence.js";
import { associationsOf, neighboursOf } from "./word-association.js";
import type { WordSource } from "./word-source.js";

/** A network with one hidden layer, which test/bench/search/fit-ranker.ts fits. Each row of weights is in the order of `features`. */
export interface Ranker {
  features: string[];
  linear: number[];
  hidden: number[][];
  output: number[];
}

/** The ranker for BART beside each masked model. */
export const rankerFor: Record<"distilbert" | "modernbert", Ranker> = RANKERS;

/** Each word's probability. A score of zero stands for all the words that were not gathered, unless the list `isWhole`. */
export function probabilitiesOf(scores: number[], isWhole: boolean): number[] {
  const masses = scores.map(Math.exp);
  const total = masses.reduce((sum, mass) => sum + mass, isWhole ? 0 : 1);
  return masses.map((mass) => mass / total);
}

/** `values` are a word's features, in the order of their names. */
export function scoreOf({ linear, hidden, output }: Ranker, values: number[]): number {
  let score = dot(linear, values);
  for (let unit = 0; unit < hidden.length; unit++) score += output[unit] * Math.tanh(dot(hidden[unit], values));
  return score;
}

/** Names what the ranker knows of each of a gap's words. */
export function describer(gap: Gap, words: GapWord[], lexicon: WordSource): (word: GapWord) => Record<string, number> {
  const neighbours = neighboursOf(gap);
  const [wordsAround, endsText] = [Math.log1p(contextLength(gap)), Number(gap.right.trim() === "")];
  // Words with the same first token have the same score for it.
  const bartByStart = new Map<number, number>();
  for (const { masked, bart } of words)
    bartByStart.set(masked.start, (bartByStart.get(masked.start) ?? 0) + Math.exp(bart));
  const byWord = new Map(words.map((each) => [each.word, each]));
  return (said) => {
    const { word, masked, read, evidence = NO_EVIDENCE } = said;
    const [bart, bartStart] = [floored(read ?? said.bart), floored(said.bartStart)];
    // A masked model knows the start of a long word far better than its end. BART says which of that start's words it is.
    const own = Math.exp(bart) + SMOOTHING_PRIOR * (Math.exp(masked.whole - masked.start) || 0);
    const shareOfStart = Math.min(1, own / (bartByStart.get(masked.start)! + SMOOTHING_PRIOR));
    // The counts and the terms seldom know whether the sentence wants a plural, and the models do.
    const twin = byWord.get(`${word}s`) ?? (word.endsWith("s") ? byWord.get(word.slice(0, -1)) : undefined);
    const behindTwin = twin ? Math.max(0, floored(twin.masked.whole) - floored(masked.whole)) : 0;
    const [afterPrevious, beforeNext] = associationsOf(word, neighbours, lexicon);
    return {
      bias: 1,
      wordsAround,
      endsText,
      bothModels: logMean(bart, floored(masked.whole)),
      bothWithBartsEnd: logMean(bart, floored(masked.start + Math.log(shareOfStart))),
      bart,
      bartStart,
      // The models are well calibrated on the long words that they expect, and underrate the others.
      longSurprise: said.isOneBartToken ? 0 : Math.log1p(-bart),
      readSurprise: read === undefined ? 0 : Math.log1p(-bart),
      bartRest: read === undefined ? 0 : Math.min(0, bart - bartStart),
      masked: floored(masked.whole),
      maskedStart: floored(masked.start),
      maskedEnd: floored(masked.end),
      maskedBest: masked.best,
      maskedLongSurprise: masked.tokens > 1 ? Math.log1p(-floored(masked.whole)) : 0,
      tokensPastTwo: Math.max(0, masked.tokens - 2),
      behindTwin: Math.log1p(behindTwin),
      frequency: lexicon.logFrequency(word),
      // A writer seldom asks for a short word.
      isShort: Number(word.length <= LONGEST_SHORT_WORD),
      afterPrevious,
      beforeNext,
      ngramShare: logShare(said.ngramShare),
      termPair: logShare(evidence.termPair),
      termTriple: logShare(evidence.termTriple),
      isWholeTerm: Number(evidence.isWholeTerm),
      collocation: logShare(evidence.prose),
      ownPair: logShare(evidence.ownPair),
      ownTriple: logShare(evidence.ownTriple),
    };
  };
}

function dot(weights: number[], values: number[]): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += weights[at] * values[at];
  return sum;
}

function logMean(first: number, second: number): number {
  return Math.log(powerMean(Math.exp(first), Math.exp(second)));
}

function floored(logProbability: number): number {
  return logProbability > LEAST_LOG_PROBABILITY ? logProbability : LEAST_LOG_PROBABILITY;
}

function logShare(share: number): number {
  return Math.log1p(share / FAINT_SHARE);
}

// These only put the features on a scale.
const LEAST_LOG_PROBABILITY = -30;
const FAINT_SHARE = 0.01;
const SMOOTHING_PRIOR = 1e-3;
const LONGEST_SHORT_WORD = 4;
