import { readMarks } from "../../../models/train/examples/marks.js";
import { readRealQuestions } from "../../../models/train/examples/real-questions.js";
import { readLabels } from "../../../models/train/examples/rows.js";
import { readRows } from "../rows.js";
import type { BenchOptions } from "./bench.js";

export interface Example {
  text: string;
  reference: string;
}

/** The dev sets of questions, with what a reader must know of each. */
export const QUESTION_SETS = {
  "liveqa-dev": "held out from training",
  "mediqa-validation": "held out from training",
};

export function readQuestions({ data, limit }: BenchOptions, name: string): Example[] {
  const rows = readRows<{ question: string; summary: string }>(data, `summaries/${name}.jsonl`);
  return rows.slice(0, limit).map(({ question, summary }) => ({ text: question, reference: summary }));
}

/** Abstracts of trials, less their conclusions, which are the reference. */
export function readConclusions({ data, limit }: BenchOptions): Example[] {
  const rows = readRows<{ text: string; summary: string }>(data, "summaries/conclusions-dev.jsonl.gz");
  return rows.slice(0, limit).map(({ text, summary }) => ({ text, reference: summary }));
}

export interface Message {
  text: string;
  warnings: string[];
  requests: string[];
}

export function readMessages({ data, limit }: BenchOptions): Message[] {
  return readRows<Message>(data, "written/messages-dev.jsonl").slice(0, limit);
}

/** Our dev set of real questions. One whose only warning is in doubt is neither urgent nor routine, and is left out. */
export function readRealMessages({ data, limit }: BenchOptions): Message[] {
  return readRealQuestions(data, "dev")
    .slice(0, limit)
    .flatMap(({ text, marks }) => {
      const [warnings, requests, doubts] = [..."wru"].map((letter) =>
        marks.filter(({ label }) => label === letter).map(({ start, end }) => text.slice(start, end)),
      );
      return warnings.length === 0 && doubts.length > 0 ? [] : [{ text, warnings, requests }];
    });
}

export interface Prose extends Example {
  vital: string[];
}

export function readWrittenProse({ data, limit }: BenchOptions): Prose[] {
  const rows = readRows<{ text: string; summary: string; vital: string[] }>(data, "written/prose-dev.jsonl");
  return rows.slice(0, limit).map(({ text, summary, vital }) => ({ text, reference: summary, vital }));
}

/** Model-written enquiries that no summarizer was trained on, each with two summaries. */
export function readEnquiries({ limit }: BenchOptions): { text: string; references: string[]; requests: string[] }[] {
  const all = readLabels<{ marked: string; summaries: string[] }>("written-enquiries");
  const unseen = readLabels<{ set: string; row: number }>("judged-drafts-dev");
  const rows = unseen.flatMap(({ set, row }) => (set === "written-enquiries" ? all[row] : []));
  return rows.slice(0, limit).map(({ marked, summaries }) => {
    const { text, marks } = readMarks(marked);
    const requests = marks.filter(({ label }) => label === "r").map(({ start, end }) => text.slice(start, end));
    return { text, references: summaries, requests };
  });
}
