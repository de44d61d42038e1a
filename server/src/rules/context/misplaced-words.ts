import type { LanguageModel } from "../../inference/language-model.js";
import { inCaseOf } from "../../lexicon/casing.js";
import type { Span } from "../../prose/span.js";
import type { Gap } from "../../search/gap.js";
import { GapFiller } from "../../search/gap-filler.js";
import { isShouted } from "../../search/house-style.js";
import { DosingPlace } from "../../search/safety/dosing-place.js";
import { areOpposites } from "../../search/safety/opposites.js";
import type { WordSource } from "../../search/word-source.js";
import WEIGHTS from "./mistake-weights.json" with { type: "json" };
import { floored, type Rival, rivalsOf } from "./rivals.js";
import { gapAt, maskInTurn, suspectsIn } from "./suspects.js";

/**
 * Real words that are wrong where they stand. Two logistic models say whether a rival was meant: a cheap one clears
 * nearly every word, and the other judges the rest with BART and the best masked model. test/bench/search/fit-mistakes.ts fits them.
 */
export async function findMisplacedWords(
  models: LanguageModel[],
  lexicon: WordSource,
  typed: string,
): Promise<(Span & { word: string; suggestions: string[] })[]> {
  const filler = new GapFiller(models, lexicon);
  const sentence = isShouted(typed) ? typed.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : typed;
  const misplaced = [];
  for await (const [suspect, expected] of maskInTurn(filler, sentence, suspectsIn(sentence, lexicon))) {
    const { start, end } = suspect;
    const gap = gapAt(sentence, suspect);
    const screened = likelyRivals(rivalsOf(suspect.word, gap, expected, lexicon), WEIGHTS.screen);
    const rivals = harmless(suspect.word, screened, gap, lexicon);
    if (rivals.length === 0) continue;
    const word = typed.slice(start, end);
    const read = await readRivals(filler, suspect.word, rivals, gap);
    const meant = likelyRivals(read.filter(mayBeFlagged), WEIGHTS[filler.maskedModelFor(gap)!]);
    if (meant.length > 0)
      misplaced.push({ start, end, word, suggestions: meant.map(({ text }) => inCaseOf(word, text)) });
  }
  return misplaced.sort((left, right) => left.start - right.start);
}

/** Those whose log odds are above zero, likeliest first. */
export function likelyRivals(rivals: Rival[], weights: Record<string, number>): Rival[] {
  return rivals
    .map((rival) => ({ rival, odds: logOdds(rival, weights) }))
    .filter(({ odds }) => odds > 0)
    .sort((left, right) => right.odds - left.odds)
    .slice(0, MOST_RIVALS)
    .map(({ rival }) => rival);
}

export function logOdds({ features }: Rival, weights: Record<string, number>): number {
  return Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * features[name], 0);
}

/** No part of a prescription is flagged or proposed, and no opposite. */
export function harmless(word: string, rivals: Rival[], gap: Gap, lexicon: WordSource): Rival[] {
  if (rivals.length === 0) return [];
  const place = new DosingPlace(gap.left, gap.right, lexicon);
  if (place.partsOf(word).length > 0) return [];
  return rivals.filter(({ text }) => place.partsOf(text).length === 0 && !areOpposites(word, text));
}

/** Adds what each model makes of the word and of its rivals when it sees all the rest of the sentence. */
export async function readRivals(filler: GapFiller, word: string, rivals: Rival[], gap: Gap): Promise<Rival[]> {
  const [typed, ...others] = await filler.read(gap, [word, ...rivals.map(({ text }) => text)]);
  return rivals.map(({ text, features }, index) => ({
    text,
    features: {
      ...features,
      bartGain: Math.min(others[index].bart - typed.bart, MOST_GAIN),
      "meant.bart": floored(others[index].bart),
      maskedGain: Math.min(others[index].masked - typed.masked, MOST_GAIN),
      "meant.judged": floored(others[index].masked),
    },
  }));
}

/** Where both words fit, the writer's stands, however often the two are confused. Another ending is grammar or style. */
export function mayBeFlagged({ features }: Rival): boolean {
  const isOtherEnding = features.sameStem === 1 && features.listed === 0;
  return !isOtherEnding && (features.bartGain + features.maskedGain) / 2 > LEAST_GAIN;
}

const LEAST_GAIN = Math.log(5);
const MOST_RIVALS = 4;
/** In nats. A larger lead says only that the model has never seen the typed word. */
const MOST_GAIN = 15;
