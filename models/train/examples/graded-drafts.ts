import { rouge } from "../../../server/src/summary/rouge.js";
import { readMarks } from "./marks.js";
import { readLabels, readRows } from "./rows.js";

/** Texts with drafts that a model has graded. The labels name a text by its set and its row. */
export function readGradedDrafts(data: string, name: string): GradedDrafts[] {
  const sets = new Map<string, Source[]>();
  // MeQSum's own summaries teach boilerplate.
  const reworded = [
    ...readRows<Source>(data, "summaries/meqsum-restyled.jsonl"),
    ...readLabels<Source>("meqsum-reworded"),
  ];
  return readLabels<Omit<GradedDrafts, "text" | "references"> & { row: number }>(name).map(({ row, ...graded }) => {
    const { set } = graded;
    if (!sets.has(set)) sets.set(set, set in FILES ? readRows(data, FILES[set]) : readLabels(set));
    const { id, marked, question, text, summary, summaries } = sets.get(set)![row];
    const own = summaries ?? (summary ? [summary] : []);
    const references = set === "meqsum" ? reworded.flatMap((each) => (each.id === id ? each.summary! : [])) : own;
    return { ...graded, references, text: marked ? readMarks(marked).text : (question ?? text!) };
  });
}

/** Over every kind of ROUGE and every reference, and 0 where there is none. */
export function meanRouge(draft: string, references: string[]): number {
  const scores = references.flatMap((reference) => Object.values(rouge(reference, draft)));
  return scores.reduce((sum, score) => sum + score / scores.length, 0);
}

export interface GradedDrafts {
  set: string;
  text: string;
  references: string[];
  /** True, and with the main point. */
  apt: string[];
  /** True, but vague, clumsy or beside the point. */
  weak?: string[];
  false: string[];
}

interface Source {
  id?: string;
  marked?: string;
  question?: string;
  text?: string;
  summary?: string;
  summaries?: string[];
}

const FILES: Record<string, string> = {
  meqsum: "summaries/meqsum.jsonl",
  "forum-questions-train": "summaries/forum-questions-train.jsonl.gz",
  "liveqa-dev": "summaries/liveqa-dev.jsonl",
  "mediqa-validation": "summaries/mediqa-validation.jsonl",
  "conclusions-train": "summaries/conclusions-train.jsonl.gz",
};
