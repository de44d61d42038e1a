import type { Dialect } from "../../lexicon/dialects.js";

/** A stretch of text that the checker objects to. Offsets are UTF-16, and `word` is the text between them, as typed. */
export interface FlaggedWord {
  start: number;
  end: number;
  word: string;
  kind: "spelling" | "dialect" | "context";
}

/** Words that the writer vouches for: a word list, a directive, or their own Hunspell dictionary. */
export interface AcceptedWords {
  has(word: string): boolean;
  /** Entries of several words, which are accepted only together. */
  phrases?: readonly string[];
  /** Its own words that are near a misspelling. */
  suggest?(word: string): string[];
}

export interface CheckOptions {
  /** Both are accepted where none is set. */
  dialect?: Dialect;
  accepted: AcceptedWords[];
}

export interface Correction {
  /** What replaces the finding, in the case that the writer used. */
  text: string;
  /** The step of the cascade that found it. */
  source: string;
  /** The natural log of its probability. */
  score: number;
  generic?: string;
}

export interface SpellingAdvice {
  /** Best first. */
  suggestions: Correction[];
  /** Present only where one suggestion is clearly right, and safe to apply unasked. */
  fix?: string;
  /** Why there is no fix. */
  caution?: string;
}
