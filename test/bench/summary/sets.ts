import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { splitSentences } from "../../../server/src/prose/sentences.js";
import type { BenchOptions } from "./bench.js";

export interface Example {
  text: string;
  reference: string;
}

/** The dev sets of questions, with what a reader must know of each. */
export const QUESTION_SETS = {
  "liveqa-dev": "held out from training",
  "mediqa-validation": "NOT held out: the shipped adapters are trained on it",
};

export function readQuestions({ data, limit }: BenchOptions, name: string): Example[] {
  const rows = parseRows<{ question: string; summary: string }>(readFileSync(join(data, "summaries", `${name}.jsonl`)));
  return rows.slice(0, limit).map(({ question, summary }) => ({ text: question, reference: summary }));
}

export function readProse(data: string, name: string): string[] {
  const rows = parseRows<{ text: string }>(gunzipSync(readFileSync(join(data, "prose", `${name}.jsonl.gz`))));
  return rows.map(({ text }) => text);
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

function parseRows<Row>(bytes: Buffer): Row[] {
  const lines = bytes.toString("utf8").split("\n");
  return lines.filter((line) => line !== "").map((line) => JSON.parse(line));
}
