/**
 * SentencePiece's unigram model: a word is cut into the pieces whose scores add up to most. The library's own keeps a
 * trie that takes 700 bytes a piece, and the summary models have nearly 200,000 pieces.
 */
export class Unigram {
  private readonly ids = new Map<string, number>();
  private readonly scores: Float64Array;
  private readonly longestPiece: number;
  private readonly unknownScore: number;

  constructor(
    pieces: [spelling: string, score: number][],
    private readonly unknown: number,
    isSpecial: (token: number) => boolean,
  ) {
    pieces.forEach(([spelling], token) => isSpecial(token) || this.ids.set(spelling, token));
    this.scores = Float64Array.from(pieces, ([, score]) => score);
    this.longestPiece = pieces.reduce((most, [spelling]) => Math.max(most, spelling.length), 0);
    this.unknownScore = this.scores.reduce((least, score) => Math.min(least, score)) - UNKNOWN_PENALTY;
  }

  /** A run of characters that no piece has is one unknown token. */
  encode(words: string[]): number[] {
    return words.flatMap((word) =>
      this.cut(word).filter((token, at, all) => token !== this.unknown || all[at - 1] !== token),
    );
  }

  /** The Viterbi algorithm. */
  private cut(word: string): number[] {
    const best: { score: number; start: number; token: number }[] = [{ score: 0, start: 0, token: 0 }];
    let start = 0;
    for (const character of word) {
      for (let end = start + character.length; end <= Math.min(word.length, start + this.longestPiece); end++) {
        const token = this.ids.get(word.slice(start, end));
        if (token === undefined && end > start + character.length) continue;
        const score = best[start].score + (token === undefined ? this.unknownScore : this.scores[token]);
        if (!best[end] || score > best[end].score) best[end] = { score, start, token: token ?? this.unknown };
      }
      start += character.length;
    }
    const tokens: number[] = [];
    for (let end = word.length; end > 0; end = best[end].start) tokens.push(best[end].token);
    return tokens.reverse();
  }
}

/** As in SentencePiece. */
const UNKNOWN_PENALTY = 10;
