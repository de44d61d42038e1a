import { type Lexicon, ZIPF_STEPS } from "./lexicon.js";
import { indexOfHash } from "./tables.js";

/** The languages whose common words the lexicon knows, by wordfreq's codes. Their order numbers the bits of a mask. */
export const LANGUAGES = {
  es: "Spanish",
  fr: "French",
  de: "German",
  it: "Italian",
  pt: "Portuguese",
  nl: "Dutch",
  ca: "Catalan",
  cs: "Czech",
  da: "Danish",
  fi: "Finnish",
  fil: "Filipino",
  hu: "Hungarian",
  id: "Indonesian",
  nb: "Norwegian",
  pl: "Polish",
  ro: "Romanian",
  sh: "Serbo-Croatian",
  sv: "Swedish",
  tr: "Turkish",
  vi: "Vietnamese",
};

export interface ForeignWord {
  /** A bit for each language that has the word. */
  languages: number;
  /** How many powers of ten commoner it is there than in English. Negative for an English word that they borrow. */
  lead: number;
}

export function foreignWord({ files }: Lexicon, key: string): ForeignWord | undefined {
  const index = indexOfHash(files.foreign, key);
  if (index < 0) return undefined;
  const packed = files.foreignValues[index];
  return { languages: packed >>> 8, lead: ((packed << 24) >> 24) / ZIPF_STEPS };
}

export function packForeignWord(languages: number, lead: number): number {
  return (languages << 8) | (Math.round(lead * ZIPF_STEPS) & 0xff);
}
