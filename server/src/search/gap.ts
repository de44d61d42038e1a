import type { LanguageModel, Source } from "../inference/language-model.js";

/** A place in a text where words are missing. */
export interface Gap {
  left: string;
  right: string;
  /** How many words are missing. Each gets a mask, and the first is the one that is predicted. */
  words: number;
}

/** The text on either side of each missing word. */
export function partsOf({ left, right, words }: Gap): string[] {
  return [left, ...Array<string>(words - 1).fill(""), right];
}

/** How many words stand around the gap. */
export function contextLength({ left, right }: Gap): number {
  return `${left} ${right}`.match(/\S+/g)?.length ?? 0;
}

/** Puts a mask between each part and the next, as models/train/ossicle_train/gap_examples.py does. */
export async function encodeMasked(
  model: LanguageModel,
  [first, ...rest]: string[],
  tuned: boolean,
  { opening = " ", mostTokens = MOST_TOKENS } = {},
): Promise<{ source: Source; masks: number[] }> {
  // BART spells a word's leading space into its token, so every word, the first too, is given one.
  const texts = [opening + tidy(first).trimStart(), ...rest.map(tidy)];
  const parts = await model.tokenize(texts.map((text) => text.trimEnd()));
  trim(parts, Math.min(model.spec.window, mostTokens) - FRAME_TOKENS - rest.length);
  const tokens = parts[0];
  const masks = parts.slice(1).map((part) => tokens.push(model.spec.maskToken!, ...part) - part.length - 1);
  return { source: { tokens, tuned }, masks };
}

/** BART could read more, and gains nothing by it. */
const MOST_TOKENS = 512;
const FRAME_TOKENS = 2;

/** Takes from the longest part the token that is furthest from a mask, until all fit. */
function trim(parts: number[][], room: number): void {
  for (let excess = parts.flat().length - room; excess > 0; excess--) {
    const longest = parts.reduce((one, other) => (other.length > one.length ? other : one));
    longest.splice(longest === parts[0] ? 0 : longest === parts.at(-1) ? -1 : longest.length >> 1, 1);
  }
}

/** The models learnt from text with single spaces, and none before a stop. */
function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/ (?=[,.;:?!)](?: |$)|['’]s\b)|(?<=\() /g, "");
}
