import type { LanguageModel, Source } from "../inference/language-model.js";

/** A place in a text where words are missing. */
export interface Gap {
  left: string;
  right: string;
  /** How many words are missing. Each gets a mask, and the first is the one that is predicted. */
  words: number;
}

export interface EncodedGap {
  source: Source;
  /** The tokens on either side of the masks. */
  left: number[];
  right: number[];
}

/** Encodes a gap as models/train/ossicle_train/gap_examples.py does. */
export async function encodeGap(model: LanguageModel, gap: Gap, tuned: boolean): Promise<EncodedGap> {
  // BART spells a word's leading space into its token, so every word, the first too, is given one.
  const texts = [tidy(` ${gap.left}`).trimEnd(), tidy(gap.right).trimEnd()];
  const [left, right] = await model.tokenize(texts);
  const masks = Array<number>(gap.words).fill(model.spec.maskToken!);
  return { source: { tokens: [...left, ...masks, ...right], tuned }, left, right };
}

/** The models learnt from text with single spaces, and none before a stop. */
function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/ (?=[,.;:?!)](?: |$)|['’]s\b)|(?<=\() /g, "");
}
