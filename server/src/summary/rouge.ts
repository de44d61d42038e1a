/** ROUGE-1, -2 and -L F1 (Lin 2004), equal to those of Google's rouge-score package without its stemmer. */
export function rouge(reference: string, prediction: string): RougeScores {
  const [wanted, given] = [rougeTokens(reference), rougeTokens(prediction)];
  return {
    rouge1: ngramOverlap(countNgrams(wanted, 1), countNgrams(given, 1)),
    rouge2: ngramOverlap(countNgrams(wanted, 2), countNgrams(given, 2)),
    rougeL: f1(longestCommonSubsequence(wanted, given), wanted.length, given.length),
  };
}

export interface RougeScores {
  rouge1: number;
  rouge2: number;
  rougeL: number;
}

export interface NgramCounts {
  counts: Map<string, number>;
  total: number;
}

/** As in rouge-score, all but ASCII letters and digits parts words, even an accented letter. */
export function rougeTokens(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

export function countNgrams(tokens: string[], size: number): NgramCounts {
  const counts = new Map<string, number>();
  const total = Math.max(0, tokens.length - size + 1);
  for (let start = 0; start < total; start++) {
    const ngram = tokens.slice(start, start + size).join(" ");
    counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  }
  return { counts, total };
}

/** ROUGE-N F1, for callers that count a text's n-grams once and compare it many times. */
export function ngramOverlap(reference: NgramCounts, prediction: NgramCounts): number {
  let shared = 0;
  for (const [ngram, count] of prediction.counts) shared += Math.min(count, reference.counts.get(ngram) ?? 0);
  return f1(shared, reference.total, prediction.total);
}

function f1(shared: number, referenceSize: number, predictionSize: number): number {
  return shared === 0 ? 0 : (2 * shared) / (referenceSize + predictionSize);
}

function longestCommonSubsequence(first: string[], second: string[]): number {
  const row = new Uint32Array(second.length + 1);
  for (const token of first) {
    let diagonal = 0;
    for (let column = 1; column <= second.length; column++) {
      const above = row[column];
      row[column] = token === second[column - 1] ? diagonal + 1 : Math.max(above, row[column - 1]);
      diagonal = above;
    }
  }
  return row[second.length];
}
