/** Between the plain mean and the geometric one: either model can vouch for a word, and both count for more. */
export function powerMean(first: number, second: number): number {
  return ((Math.sqrt(first) + Math.sqrt(second)) / 2) ** 2;
}

export function normalised(scores: Map<string, number>): Map<string, number> {
  const sum = total(scores);
  return new Map([...scores].map(([text, score]) => [text, sum > 0 ? score / sum : 1 / scores.size]));
}

export function total(scores: Map<string, number>): number {
  return [...scores.values()].reduce((sum, score) => sum + score, 0);
}

export function best<Key>(scores: Map<Key, number>, count: number): [Key, number][] {
  return [...scores].sort((left, right) => right[1] - left[1]).slice(0, count);
}
