/** A question is answered with a shorter question, and prose with a statement. */
export type Mode = "question" | "prose";

/** One beam of one model. */
export interface Draft {
  model: string;
  text: string;
  /** The mean log probability of its tokens. */
  logProbability: number;
  /** Missing where the judge is not installed. */
  verdict?: Verdict;
}

/** The judge's log odds that a draft is true to its text, and that it is true and has the main point too. */
export interface Verdict {
  truth: number;
  aptness: number;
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

export function ownCandidate(text: string, score = 0): Candidate {
  return { model: EXTRACT_MODEL, text, score, features: {}, reason: "The text's own words." };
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
