import { normalised } from "./fusion.js";
import type { Gap } from "./gap.js";
import type { GapFiller } from "./gap-filler.js";

/** Weighs how likely each synonym is to mean the same against how well it fits the gap, and drops the hopeless. */
export async function rankSynonyms(
  filler: Pick<GapFiller, "oneOf">,
  gap: Gap,
  synonyms: Map<string, number>,
): Promise<Map<string, number>> {
  const fits = await filler.oneOf(gap, [...synonyms.keys()]);
  const scores = [...fits].map(([word, fit]): [string, number] => [word, synonyms.get(word)! * fit ** FIT_POWER]);
  const least = LEAST_SHARE_OF_BEST * Math.max(...scores.map(([, score]) => score));
  return normalised(new Map(scores.filter(([, score]) => score >= least)));
}

/** `AIDS` among lower-case words is not the plural of `aid`. */
export function isAbbreviation(word: string, sentence: string): boolean {
  return /^\p{Lu}{2,4}s?$/u.test(word) && /\p{Ll}/u.test(sentence);
}

// Chosen by reading the results for 32 medical and everyday sentences.
/** Below 1, since the models favour common words, whatever they mean. */
const FIT_POWER = 0.5;
/** Lower than this lie the synonyms of other meanings and other word classes, as `repairs` for `doctors`. */
const LEAST_SHARE_OF_BEST = 0.01;
