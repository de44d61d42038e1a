/** What search asks of the lexicon. */
export interface WordSource {
  has(word: string): boolean;
  /** Slurs and obscenities are known, and never offered. */
  mayOffer(word: string): boolean;
  /** The word with its own capitals and accents. */
  form(word: string): string;
  /** Commonest first. */
  withPrefix(prefix: string, limit: number): string[];
  /** Commonest first. */
  matching(prefix: string, suffix: string, limit: number): string[];
  logFrequency(word: string): number;
  /** How much likelier than chance it is that one word follows the other, in nats. */
  association(first: string, second: string): number;
  /** The uncommon words that medical prose has in a context such as `sinus *` or `in * analysis`, with their shares. */
  wordsBetween(context: string): [string, number][];
  isDrug(word: string): boolean;
  inDialect(word: string, dialect: Dialect): string;
  dialectOf(word: string): Dialect | undefined;
  /** Real words near a real word, each with the log likelihood of typing `word` when it was meant. */
  confusables(word: string): { word: string; logLikelihood: number }[];
}

export type Dialect = "en-US" | "en-GB";
