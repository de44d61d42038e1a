import { join } from "node:path";
import { readProse, readRows } from "../rows.js";
import { shuffled } from "./queries.js";

const LABELS = join(import.meta.dirname, "../../../models/train/labels");

/** Model-written sentences in which a professional would supply the missing term at once. */
export function writtenGaps() {
  return readRows<{ marked: string }>(LABELS, "written-gaps.jsonl").map(({ marked }) => {
    const [left, answer, right] = marked.split(/[[\]]/);
    return { left, answer, right };
  });
}

/** Texts to fit weights on. The lexicon's counts of medical prose have seen none of the medical ones. */
export function trainingTexts(data: string) {
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]+/g, "");
  const counted = readProse(data, "pmc-trials-train").map((text) => letters(text.slice(0, 8000)));
  const isCounted = (text: string) => {
    const stretches = [0.2, 0.5, 0.8].map((place) => letters(text.substr(place * text.length, 60)));
    return counted.some((trial) => stretches.some((stretch) => trial.includes(stretch)));
  };
  const abstracts = readRows<{ text: string; summary: string }>(data, "summaries/conclusions-train.jsonl.gz");
  return {
    abstracts: abstracts.filter(({ text }) => !isCounted(text)).map(({ text, summary }) => `${text} ${summary}`),
    notes: readRows<{ marked: string }>(LABELS, "written-prose.jsonl").map(({ marked }) =>
      marked.replace(/\[\[[^|]*\||\]\]/g, ""),
    ),
    questions: readRows<{ question: string }>(data, "summaries/rqe-clinical.jsonl").map(({ question }) => question),
    wikipedia: shuffled(readProse(data, "wikipedia-train"))
      .slice(0, 200)
      .map((text) => text.slice(0, 2500)),
  };
}
