import type { Marked } from "./marks.js";
import { readLabels, readRows } from "./rows.js";

/** Real patients' questions with our labels, which hold offsets and none of the text. */
export function readRealQuestions(data: string, use: "train" | "dev"): RealQuestion[] {
  const sources = new Map<string, { text?: string; question?: string }[]>();
  return readLabels<Row>(`real-questions-${use}`).map(({ set, row, marks, summary }) => {
    const file = set === "forum-questions-train" ? `${set}.jsonl.gz` : `${set}.jsonl`;
    if (!sources.has(set)) sources.set(set, readRows(data, `summaries/${file}`));
    const { text, question } = sources.get(set)![row];
    return {
      set,
      text: text ?? question!,
      marks: marks.map(([label, start, end]) => ({ label, start, end })),
      summary,
    };
  });
}

export interface RealQuestion extends Marked {
  set: string;
  summary?: string;
}

interface Row {
  set: string;
  row: number;
  marks: [label: string, start: number, end: number][];
  summary?: string;
}
