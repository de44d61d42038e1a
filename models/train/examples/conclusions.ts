import { MOST_STATEMENT_WORDS } from "../../../server/src/summary/prose/statement.js";
import { contentStems, sentencesIn, wordsOf } from "../../../server/src/summary/words.js";
import { readLabels, readRows } from "./rows.js";

/** Trial abstracts, each with as much of its authors' conclusions as a summary may hold and the abstract supports. */
export function readConclusions(data: string): { text: string; summary: string }[] {
  const rows = readRows<{ text: string; summary: string }>(data, "summaries/conclusions-train.jsonl.gz");
  return rows.flatMap(({ text, summary }) => {
    const known = new Set(contentStems(text));
    const kept: string[] = [];
    for (const sentence of sentencesIn(summary)) {
      const stems = contentStems(sentence);
      if (stems.filter((stem) => known.has(stem)).length < stems.length * FEWEST_SUPPORTED) continue;
      if (wordsOf([...kept, sentence].join(" ")).length > MOST_STATEMENT_WORDS) break;
      kept.push(sentence);
    }
    return kept.length > 0 ? [{ text, summary: kept.join(" ") }] : [];
  });
}

/** The sentences that a summary draws on, by index: each in turn is the one that adds most of the summary's words. */
export function sourcesOf(sentences: string[], summary: string): number[] {
  const missing = new Set(contentStems(summary));
  const stems = sentences.map((sentence) => [...new Set(contentStems(sentence))]);
  const sources: number[] = [];
  for (;;) {
    const gains = stems.map((each) => each.filter((stem) => missing.has(stem)).length);
    const best = gains.indexOf(Math.max(...gains));
    if (gains[best] < FEWEST_NEW_WORDS) return sources;
    sources.push(best);
    for (const stem of stems[best]) missing.delete(stem);
  }
}

/** A conclusion that is mostly new words, such as a call for more trials, would teach the models to invent. */
const FEWEST_SUPPORTED = 0.5;
const FEWEST_NEW_WORDS = 2;

/** Abstracts with our labels, which are the numbers of sentences. A protocol has no `main`. */
export function readLabelledAbstracts(data: string, use: "train" | "dev"): LabelledAbstract[] {
  const abstracts = readRows<{ text: string }>(data, `summaries/conclusions-${use}.jsonl.gz`);
  return readLabels<Omit<LabelledAbstract, "text"> & { row: number }>(`abstracts-${use}`).map(({ row, ...labels }) => {
    return { text: abstracts[row].text, ...labels };
  });
}

export interface LabelledAbstract {
  text: string;
  /** It says what was studied, and in whom. */
  subject: number;
  /** These give the primary result. */
  main: number[];
  /** Further results that a conclusion would draw on. */
  other: number[];
}
