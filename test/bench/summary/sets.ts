import { splitSentences } from "../../../server/src/prose/sentences.js";
import { readProse, readRows } from "../rows.js";
import type { BenchOptions } from "./bench.js";

export interface Example {
  text: string;
  reference: string;
}

/** The dev sets of questions, with what a reader must know of each. */
export const QUESTION_SETS = {
  "liveqa-dev": "held out from training; the weights of consensus were chosen on it",
  "mediqa-validation": "held out from training",
};

export function readQuestions({ data, limit }: BenchOptions, name: string): Example[] {
  const rows = readRows<{ question: string; summary: string }>(data, `summaries/${name}.jsonl`);
  return rows.slice(0, limit).map(({ question, summary }) => ({ text: question, reference: summary }));
}

/** Abstracts less their last sentence, which is the reference. The first hundred are reported, and the next tuned on. */
export function readAbstracts({ data, limit = ABSTRACTS }: BenchOptions, use: "report" | "tune"): Example[] {
  const first = use === "report" ? 0 : ABSTRACTS;
  const abstracts = readProse(data, "pubmed-dev").slice(first, first + Math.min(limit, ABSTRACTS));
  return abstracts.map((abstract) => {
    const { start, end } = splitSentences(abstract).at(-1)!;
    return { text: abstract.slice(0, start).trim(), reference: abstract.slice(start, end) };
  });
}

const ABSTRACTS = 100;
