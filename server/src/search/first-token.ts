import type { Prediction } from "../inference/language-model.js";
import { type WordStarts, worthWeighing } from "./word-starts.js";

/** A model's prediction of the token that starts the missing word, read as a prediction of whole words. */
export class FirstToken {
  /** What to ask of the model. */
  static readonly WANTED = { top: 100, all: true };

  constructor(
    private readonly prediction: Prediction,
    readonly starts: WordStarts,
  ) {}

  /** The likeliest tokens that start a word. */
  likeliest(): { token: number; letters: string; probability: number }[] {
    return this.prediction.top.flatMap(({ token, logProbability }) => {
      const letters = this.starts.startOf(token);
      return letters ? [{ token, letters, probability: Math.exp(logProbability) }] : [];
    });
  }

  /** The commonest words of the likeliest tokens. */
  words(): string[] {
    return this.likeliest().flatMap(({ letters, probability }) =>
      worthWeighing(this.starts.wordsOfFirstPiece(letters).words, probability).map(({ word }) => word),
    );
  }

  /** The word's first piece, that piece's probability, and the word's share of it by frequency. */
  read(word: string): { start: string; probability: number; share: number } {
    const piece = this.starts.firstPiece(word);
    if (!piece) return { start: "", probability: 0, share: 0 };
    const probability = Math.exp(this.prediction.logProbabilities[piece.token]);
    return { start: piece.start, probability, share: this.starts.shareOfFirstPiece(word, piece.start) };
  }

  probabilityOf(word: string): number {
    const { probability, share } = this.read(word);
    return probability * share;
  }
}
