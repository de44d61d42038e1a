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

/** Puts a mask between each part and the next, as models/train/ossicle_train/gap_examples.py does. */
export async function encodeMasked(
  model: LanguageModel,
  [first, ...rest]: string[],
  tuned: boolean,
): Promise<{ source: Source; masks: number[] }> {
  // BART spells a word's leading space into its token, so every word, the first too, is given one.
  const parts = await model.tokenize([` ${first}`, ...rest].map((part) => tidy(part).trimEnd()));
  const tokens = parts[0];
  const masks = parts.slice(1).map((part) => tokens.push(model.spec.maskToken!, ...part) - part.length - 1);
  return { source: { tokens, tuned }, masks };
}

/** The models learnt from text with single spaces, and none before a stop. */
function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/ (?=[,.;:?!)](?: |$)|['’]s\b)|(?<=\() /g, "");
}
