/** A question is answered with a shorter question, and prose with a statement. */
export type Mode = "question" | "prose";

/** One beam of one model. */
export interface Draft {
  model: string;
  text: string;
  /** The mean log probability of its tokens. */
  logProbability: number;
}

/** What stands for a model's name where a summary is the text's own words. */
export const EXTRACT_MODEL = "extract";

export interface Candidate {
  model: string;
  text: string;
  /** Comparable only with the other scores of the same summary. */
  score: number;
  features: Record<string, number>;
  /** Why it ranked where it did, in words. */
  reason: string;
}

/** A draft that no reranker saw. It is not fit to be put into a document. */
export interface DroppedDraft {
  model: string;
  text: string;
  reason: string;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
