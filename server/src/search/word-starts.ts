import type { LanguageModel } from "../inference/language-model.js";
import { Memo } from "../memo.js";
import type { WordSource } from "./word-source.js";

/** A model's tokens, read as the starts of the lexicon's words. */
export class WordStarts {
  static async of(model: LanguageModel, lexicon: WordSource): Promise<WordStarts> {
    const known = made.get(lexicon) ?? new Map<string, WordStarts>();
    made.set(lexicon, known);
    const key = model.spec.files["tokenizer.json"].sha256;
    if (!known.has(key)) {
      const spelling = model.spec.architecture === "distilbert" ? WORD_PIECES : BYTE_PAIRS;
      known.set(key, new WordStarts(await model.vocabulary(), await model.irregularWordStarts(), spelling, lexicon));
    }
    return known.get(key)!;
  }

  private readonly tokenByStart = new Map<string, number>();
  private readonly irregularByStart: Map<string, string[]>;
  private readonly irregularStarts = new Map<string, string>();
  private readonly sharesByStart = new Map<string, Shares>();
  private readonly firstPieces = new Memo((word) => this.findFirstPiece(word));
  private spelt = new Map<string, number[]>();
  private readonly wordBeginnings = new Memo((letters) => this.lexicon.withPrefix(letters, 1).length > 0);
  private readonly plainWords = new Memo(
    (letters) => this.lexicon.mayOffer(letters) && PLAIN_WORD.test(this.lexicon.form(letters)),
  );

  private constructor(
    private readonly vocabulary: string[],
    irregular: Record<string, string[]>,
    private readonly spelling: TokenSpelling,
    private readonly lexicon: WordSource,
  ) {
    this.irregularByStart = new Map(Object.entries(irregular));
    for (const [start, words] of this.irregularByStart) for (const word of words) this.irregularStarts.set(word, start);
    vocabulary.forEach((spelt, token) => {
      const start = spelling.start.exec(spelt)?.[1];
      if (start && start === start.toLowerCase()) this.tokenByStart.set(start, token);
    });
  }

  /** The lower-case letters with which this token starts a word, if it does. */
  startOf(token: number): string | undefined {
    return this.spelling.start.exec(this.vocabulary[token])?.[1].toLowerCase();
  }

  /** The letters that this token adds to a word, if it does. */
  continuationOf(token: number): string | undefined {
    return this.spelling.continuation.exec(this.vocabulary[token])?.[1];
  }

  isOneToken(word: string): boolean {
    return this.tokenByStart.has(word);
  }

  isWord(letters: string): boolean {
    return this.plainWords.get(letters);
  }

  beginsWord(letters: string): boolean {
    return this.wordBeginnings.get(letters);
  }

  /** Most words come up again and again, so the model is asked for each one's tokens once. */
  async tokensOf(model: LanguageModel, texts: string[]): Promise<number[][]> {
    if (this.spelt.size > MOST_SPELT) this.spelt = new Map();
    const { spelt } = this;
    const unknown = texts.filter((text) => !spelt.has(text));
    if (unknown.length > 0) (await model.tokenize(unknown)).forEach((tokens, at) => spelt.set(unknown[at], tokens));
    return texts.map((text) => spelt.get(text)!);
  }

  firstPiece(word: string): Subword | undefined {
    return this.firstPieces.get(word);
  }

  /** How a first token's probability is shared among its words when no model says more: by their frequency. */
  wordsOfFirstPiece(start: string): Shares {
    let shares = this.sharesByStart.get(start);
    if (!shares) {
      const irregular = this.irregularByStart.get(start)?.filter((word) => this.isWord(word)) ?? [];
      const words = [...new Set([...this.completions(start), ...irregular])].filter(
        (word) => this.findFirstPiece(word)?.start === start,
      );
      this.sharesByStart.set(start, (shares = this.shareAmong(words)));
    }
    return shares;
  }

  /** The same for letters that several tokens have spelt. */
  wordsOfLetters(letters: string): Shares {
    return this.shareAmong(this.completions(letters));
  }

  /** The word's part of its first token's probability, even where it is too rare to be listed. */
  shareOfFirstPiece(word: string, start: string): number {
    const weight = Math.exp(this.lexicon.logFrequency(word));
    return Math.min(1, weight / Math.max(weight, this.wordsOfFirstPiece(start).totalWeight));
  }

  /** The longest token that starts the word, which is WordPiece's rule, unless byte pairs are known to differ. */
  private findFirstPiece(word: string): Subword | undefined {
    const plain = /^[a-z]+$/.test(word) ? word : word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    for (let length = (this.irregularStarts.get(plain) ?? plain).length; length > 0; length--) {
      const start = plain.slice(0, length);
      const token = this.tokenByStart.get(start);
      if (token !== undefined) return { start, token };
    }
    return undefined;
  }

  private completions(letters: string): string[] {
    const words = new Set(this.lexicon.withPrefix(letters, COMPLETIONS_READ));
    if (this.isWord(letters)) words.add(letters);
    return [...words].filter((word) => PLAIN_WORD.test(word));
  }

  private shareAmong(words: string[]): Shares {
    const weights = words.map((word) => Math.exp(this.lexicon.logFrequency(word)));
    const totalWeight = weights.reduce((sum, weight) => sum + weight, 0);
    const shares = words.map((word, index) => ({ word, share: weights[index] / totalWeight }));
    return { words: shares.sort((left, right) => right.share - left.share).slice(0, COMPLETIONS_KEPT), totalWeight };
  }
}

interface Subword {
  start: string;
  token: number;
}

export interface Shares {
  /** The commonest few, first. */
  words: Share[];
  totalWeight: number;
}

export interface Share {
  word: string;
  share: number;
}

/** A token's commonest word, and those of its others that its probability leaves a chance. */
export function worthWeighing(shares: Share[], probability: number): Share[] {
  return shares.filter(({ share }, place) => place === 0 || probability * share > LEAST_WORD_PROBABILITY);
}

const SHORT_WORDS = "a|am|an|as|at|be|by|do|go|he|if|in|is|it|me|my|no|of|on|or|so|to|up|us|we";
/** The lexicon accepts these, since they stand before a hyphen. */
const PREFIXES =
  "anti|bio|cardio|dis|endo|hyper|hypo|immuno|inter|intra|macro|micro|mid|mono|multi|neo|neuro|non|para|peri|poly|pre|semi|sub|trans|tri";
/** What may be offered: no name, abbreviation in capitals, possessive, prefix or stray letters. */
export const PLAIN_WORD = new RegExp(`^(?:${SHORT_WORDS}|(?!(?:${PREFIXES})$)\\p{Ll}{3,})$`, "u");

interface TokenSpelling {
  start: RegExp;
  continuation: RegExp;
}
const WORD_PIECES: TokenSpelling = { start: /^([a-z]+)$/, continuation: /^##([a-z]+)$/ };
const BYTE_PAIRS: TokenSpelling = { start: /^Ġ([A-Za-z]+)$/, continuation: /^([a-z]+)$/ };

const LEAST_WORD_PROBABILITY = 3e-4;
const COMPLETIONS_READ = 40;
const COMPLETIONS_KEPT = 20;
const MOST_SPELT = 50_000;

const made = new WeakMap<WordSource, Map<string, WordStarts>>();
