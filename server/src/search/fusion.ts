import type { FirstToken } from "./first-token.js";
import type { Gap } from "./gap.js";
import { MEAN_POWER, type Weights, weightsFor } from "./weights.js";

/** One probability for each word, from the models that are in use. */
export function fuse(
  gap: Gap,
  words: string[],
  masked?: FirstToken,
  denoised?: (word: string) => number,
): Map<string, number> {
  if (!masked || !denoised)
    return new Map(words.map((word) => [word, denoised?.(word) ?? masked!.probabilityOf(word)]));
  const weights = weightsFor(gap);
  const readings = words.map((word) => ({ word, bart: denoised(word), ...masked.read(word) }));
  const bartByStart = new Map<string, number>();
  for (const { start, bart } of readings) bartByStart.set(start, (bartByStart.get(start) ?? 0) + bart);
  const fused = readings.map(({ word, bart, start, probability, share }): [string, number] => {
    // DistilBERT names only a first piece. BART says which of that piece's words it is, and frequency where BART is mute.
    const distilbert = (probability * (bart + SMOOTHING_PRIOR * share)) / (bartByStart.get(start)! + SMOOTHING_PRIOR);
    return [word, mean(bart, distilbert, weights)];
  });
  return new Map(fused);
}

/** A weighted power mean. It is never above the plain mean, so probabilities still add up to 1 at most. */
export function mean(bart: number, distilbert: number, weights: Weights): number {
  return (weights.bart * bart ** MEAN_POWER + (1 - weights.bart) * distilbert ** MEAN_POWER) ** (1 / MEAN_POWER);
}

export function normalised(scores: Map<string, number>, wanted = 1): Map<string, number> {
  const sum = total(scores);
  return new Map([...scores].map(([text, score]) => [text, wanted * (sum > 0 ? score / sum : 1 / scores.size)]));
}

export function total(scores: Map<string, number>): number {
  return [...scores.values()].reduce((sum, score) => sum + score, 0);
}

export function best<Key>(scores: Map<Key, number>, count: number): [Key, number][] {
  return [...scores].sort((left, right) => right[1] - left[1]).slice(0, count);
}

const SMOOTHING_PRIOR = 1e-3;
