import type { Prediction } from "../inference/language-model.js";
import { type Share, type WordStarts, worthWeighing } from "./word-starts.js";

/** A model's prediction of the token that starts the missing word, read as a prediction of whole words. */
export class FirstToken {
  /** What to ask of the model. */
  static readonly WANTED = { top: 100, all: true };

  constructor(
    private readonly prediction: Prediction,
    readonly starts: WordStarts,
  ) {}

  get bestLogProbability(): number {
    return this.prediction.top[0].logProbability;
  }

  /** The likeliest tokens that start a word, each with the words that share its probability. */
  likeliest(): { token: number; letters: string; probability: number; shares: Share[] }[] {
    return this.prediction.top.flatMap(({ token, logProbability }) => {
      const letters = this.starts.startOf(token);
      if (!letters) return [];
      const probability = Math.exp(logProbability);
      if (this.isTakenWhole(letters, probability)) {
        return [{ token, letters, probability, shares: [{ word: letters, share: 1 }] }];
      }
      if (probability < LEAST_PIECE_PROBABILITY) return [];
      return [{ token, letters, probability, shares: this.starts.wordsOfFirstPiece(letters).words }];
    });
  }

  /** The commonest words of the likeliest tokens. */
  words(): string[] {
    return this.likeliest().flatMap(({ shares, probability }) =>
      worthWeighing(shares, probability).map(({ word }) => word),
    );
  }

  /** The word's first piece, and that piece's probability. */
  pieceOf(word: string): { start: string; probability: number } {
    const piece = this.starts.firstPiece(word);
    if (!piece) return { start: "", probability: 0 };
    return { start: piece.start, probability: Math.exp(this.prediction.logProbabilities[piece.token]) };
  }

  /** The same, with the word's share of the piece by frequency. */
  read(word: string): { start: string; probability: number; share: number } {
    const { start, probability } = this.pieceOf(word);
    if (!start) return { start, probability, share: 0 };
    const isWhole = start === word && this.isTakenWhole(word, probability);
    return { start, probability, share: isWhole ? 1 : this.starts.shareOfFirstPiece(word, start) };
  }

  probabilityOf(word: string): number {
    const { probability, share } = this.read(word);
    return probability * share;
  }

  /** Most tokens of a prediction are faint, and listing the longer words of each would take most of our own time. */
  private isTakenWhole(letters: string, probability: number): boolean {
    return probability < FAINT && this.starts.isWord(letters);
  }
}

const FAINT = 3e-3;
/** Of a token that is no word by itself. */
const LEAST_PIECE_PROBABILITY = 5e-4;
