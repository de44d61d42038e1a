import { isNegation } from "../../lexicon/negations.js";
import { isUnit } from "../../lexicon/units.js";
import type { Span } from "../../prose/span.js";
import type { FirstToken } from "../../search/first-token.js";
import type { Gap } from "../../search/gap.js";
import type { GapFiller } from "../../search/gap-filler.js";
import { usualPartOf } from "../../search/safety/dosing-place.js";
import { SHORTHAND } from "../../search/safety/dosing-words.js";
import type { WordSource } from "../../search/word-source.js";

/** A word that could be the wrong one, in lower case. */
export interface Suspect extends Span {
  word: string;
}

/** No model is asked whether another drug or unit was meant, or whether a negation should go. */
export function suspectsIn(sentence: string, lexicon: WordSource): Suspect[] {
  return [...sentence.matchAll(WORD)].flatMap(({ 0: typed, index: start }) => {
    const word = typed.toLowerCase();
    const end = start + typed.length;
    const isShortPart = typed.length < SHORTEST_PART && (sentence[start - 1] === "-" || sentence[end] === "-");
    const isGuarded = lexicon.isDrug(word) || SHORTHAND.has(word) || usualPartOf(word) === "unit" || isNegation(word);
    const isAbbreviation = isUnit(word) && !/[aeiou]/.test(word);
    return lexicon.has(word) && !isAbbreviation && !isShortPart && !isGuarded ? [{ word, start, end }] : [];
  });
}

/** What DistilBERT expects in each suspect's place. One run masks every third, which leaves each its neighbours. */
export async function* maskInTurn(
  filler: GapFiller,
  sentence: string,
  suspects: Suspect[],
): AsyncGenerator<[Suspect, FirstToken]> {
  const runs = new Map<string, Suspect[]>();
  suspects.forEach((suspect, index) => {
    const run = `${Math.floor(suspect.start / STRETCH)} ${index % STRIPES}`;
    runs.set(run, [...(runs.get(run) ?? []), suspect]);
  });
  for (const masked of runs.values()) {
    const starts = [Math.max(0, masked[0].start - REACH), ...masked.map(({ end }) => end)];
    const parts = starts.map((start, index) => sentence.slice(start, masked[index]?.start ?? start + REACH));
    const predictions = await filler.masked(parts);
    yield* masked.map((suspect, index): [Suspect, FirstToken] => [suspect, predictions[index]]);
  }
}

export function gapAt(sentence: string, { start, end }: Span): Gap {
  return { left: sentence.slice(Math.max(0, start - REACH), start), right: sentence.slice(end, end + REACH), words: 1 };
}

const STRIPES = 3;
/** In characters. With a reach on either side, it fits the models' windows. */
const STRETCH = 240;
const REACH = 120;

/** Words in lower case, or that open the sentence. Capitals elsewhere mark names and abbreviations. */
const WORD = /(?<![\p{L}\p{N}'’@/._])(?:^\p{Lu}|\p{Ll})\p{Ll}+(?![\p{L}\p{N}'’@/_]|\.\p{L})/gu;
/** Beside a hyphen, anything shorter is mostly a prefix. */
const SHORTEST_PART = 6;
