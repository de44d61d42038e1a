/** A stretch of text that the checker objects to. Offsets are UTF-16, and `word` is the text between them, as typed. */
export interface Finding {
  start: number;
  end: number;
  word: string;
  kind: "spelling" | "dialect" | "context";
}

export const DIALECTS = ["en-US", "en-GB"] as const;
export type Dialect = (typeof DIALECTS)[number];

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

export interface Suggestion {
  /** What replaces the finding, in the case that the writer used. */
  text: string;
  /** The step of the cascade that found it. */
  source: string;
  /** The natural log of its probability. */
  score: number;
  generic?: string;
}

export interface Advice {
  /** Best first. */
  suggestions: Suggestion[];
  /** Present only where one suggestion is clearly right, and safe to apply unasked. */
  fix?: string;
  /** Why the writer must choose, where a drug or the meaning is at stake. */
  caution?: string;
}

/** What the lexicon tells the other features about words. */
export interface WordKnowledge {
  has(word: string): boolean;
  /** Slurs and obscenities are known, and never offered. */
  mayOffer(word: string): boolean;
  /** The word with its own capitals and accents. */
  form(word: string): string;
  /** Commonest first. */
  withPrefix(prefix: string, limit: number): string[];
  /** Commonest first. */
  matching(prefix: string, suffix: string, limit: number): string[];
  /** The natural log of the word's share of medical prose. */
  logFrequency(word: string): number;
  /** How much likelier than chance it is that `second` follows `first`, in nats. */
  association(first: string, second: string): number;
  /** The uncommon words that medical prose has in a context such as `sinus *` or `in * analysis`, with their shares. */
  wordsBetween(context: string): [string, number][];
  isDrug(word: string): boolean;
  genericName(word: string): string | undefined;
  inDialect(word: string, dialect: Dialect): string;
  /** Undefined for a word that both dialects use. */
  dialectOf(word: string): Dialect | undefined;
  /** Real words near a real word, each with the likelihood of typing `word` when it was meant. */
  confusables(word: string): { word: string; logLikelihood: number }[];
}
