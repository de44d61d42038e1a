import type { FurtherAdapter, ModelSpec } from "./manifest.js";

/** A loaded model, as search/ and summary/ see it. Its work is done in the inference process. */
export interface LanguageModel {
  readonly spec: ModelSpec;
  /** Each text's token ids, without the special tokens that frame an input. */
  tokenize(texts: string[]): Promise<number[][]>;
  detokenize(sequences: number[][]): Promise<string[]>;
  /** Every token as the tokenizer spells it, by id. */
  vocabulary(): Promise<string[]>;
  /** For a search model, the common words whose first token is not the longest that fits, by that token's letters. */
  irregularWordStarts(): Promise<Record<string, string[]>>;
  /** A masked model's prediction at each of `positions` in `source`. */
  predictMasked(source: Source, positions: number[], wanted: Wanted): Promise<Prediction[]>;
  /** ModernBERT's predictions, were the mask at `position` a run of 1 to `longest` masks: one list for each run. */
  predictMaskRuns(source: Source, position: number, longest: number, wanted: Wanted): Promise<Prediction[][]>;
  /** The tagger's logits for each token. */
  tag(tokens: number[]): Promise<Float32Array[]>;
  /** The judge's logits for each draft of a text. */
  judge(text: number[], drafts: number[][]): Promise<Float32Array[]>;
  /** Encodes `source`, lends the decoder to `work`, and frees its cache afterwards. */
  decode<Result>(source: Source, work: (decoder: Decoder) => Promise<Result>): Promise<Result>;
}

export interface Source {
  /** Without the special tokens that frame an input. */
  tokens: number[];
  /** Whether the model's first adapter is switched on, or else which other. */
  tuned: boolean | FurtherAdapter;
}

/**
 * The decoder's key-value cache is a tree: each token sees its ancestors alone. So beams and candidate words share
 * their common start, and any set of them grows in one run. Tokens are numbered from 0 in the order they are added.
 */
export interface Decoder {
  /** Adds tokens, and returns a prediction for each one that has `predict` set, in order. */
  extend(tokens: DecoderToken[], wanted: Wanted): Promise<Prediction[]>;
}

export interface DecoderToken {
  token: number;
  /** The number of the token before it, which may be in the same call; -1 for the first. */
  parent: number;
  predict: boolean;
}

/** Which part of each distribution is sent back. */
export interface Wanted {
  /** How many of the likeliest tokens. */
  top?: number;
  /** Tokens whose log probabilities are wanted, however unlikely. */
  tokens?: number[];
  /** The whole distribution. */
  all?: boolean;
}

export interface Prediction {
  /** Likeliest first. */
  top: { token: number; logProbability: number }[];
  /** The log probabilities of `Wanted.tokens`, or of the whole vocabulary with `Wanted.all`. */
  logProbabilities: Float32Array;
}

/** A decoder's first tokens, one after another, with a prediction after the last. */
export function chainOf(tokens: number[]): DecoderToken[] {
  return tokens.map((token, index) => ({ token, parent: index - 1, predict: index === tokens.length - 1 }));
}

/** The most tokens that a tokenizer adds to an input: BART puts one on each side. */
export const FRAME_TOKENS = 2;
