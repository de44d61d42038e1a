import type { FirstToken } from "./first-token.js";

/** One probability for each word, from the models that are in use. */
export function fuse(words: string[], masked?: FirstToken, denoised?: (word: string) => number): Map<string, number> {
  if (!masked || !denoised)
    return new Map(words.map((word) => [word, denoised?.(word) ?? masked!.probabilityOf(word)]));
  const readings = words.map((word) => ({ word, bart: denoised(word), ...masked.read(word) }));
  const bartByStart = new Map<string, number>();
  for (const { start, bart } of readings) bartByStart.set(start, (bartByStart.get(start) ?? 0) + bart);
  const fused = readings.map(({ word, bart, start, probability, share }): [string, number] => {
    // DistilBERT names only a first piece. BART says which of that piece's words it is, and frequency where BART is mute.
    const distilbert = (probability * (bart + FREQUENCY_SAY * share)) / (bartByStart.get(start)! + FREQUENCY_SAY);
    return [word, mean(bart, distilbert)];
  });
  return new Map(fused);
}

/** A weighted power mean. It is never above the plain mean, so probabilities still add up to 1 at most. */
export function mean(bart: number, distilbert: number): number {
  return (BART_WEIGHT * bart ** POWER + (1 - BART_WEIGHT) * distilbert ** POWER) ** (1 / POWER);
}

export function normalised(scores: Map<string, number>): Map<string, number> {
  const total = [...scores.values()].reduce((sum, score) => sum + score, 0);
  return new Map([...scores].map(([text, score]) => [text, total > 0 ? score / total : 1 / scores.size]));
}

export function best(scores: Map<string, number>, count: number): [string, number][] {
  return [...scores].sort((left, right) => right[1] - left[1]).slice(0, count);
}

// Chosen by mean reciprocal rank on wikitext-dev and pubmed-dev.
const BART_WEIGHT = 0.75;
const POWER = 0.7;
const FREQUENCY_SAY = 1e-3;
