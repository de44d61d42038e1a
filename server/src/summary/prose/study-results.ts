import { splitSentences } from "../../prose/sentences.js";
import type { Span } from "../../prose/span.js";
import { readSentences } from "../faithfulness/scope.js";
import { readStudy } from "../faithfulness/study.js";
import { type Cues, isMinor, resultCues, subjectCues } from "./study-cues.js";
import weights from "./study-weights.json";
import { labelledAimOf, verdictOf } from "./verdicts.js";

/**
 * Where a study says what it studied and how that came out. Other prose has no such report. Without its results a
 * summarizer has only the aim to go by, and states that as the result.
 */
export function reportOf(text: string): StudyReport | undefined {
  const spans = splitSentences(text).filter(({ start, end }) => text.slice(start, end).trim() !== "");
  const all = readSentences(text);
  const found = readStudy(all).results;
  if (found.length === 0) return undefined;
  // The weights were learnt on abstracts that had lost their conclusions.
  const verdict = verdictOf(text);
  const concluding = spans.findIndex(({ end }) => verdict && end > (verdict.sectionStart ?? verdict.start));
  const sentences = concluding > all.indexOf(found[0]) ? all.slice(0, concluding) : all;
  const results = found.filter((sentence) => sentences.includes(sentence));

  const aim = labelledAimOf(text);
  const labelled = spans.slice(0, sentences.length).findIndex(({ start }) => start === aim?.start);
  const subject = labelled >= 0 ? labelled : likeliest(subjectCues(sentences, results), SUBJECT_WEIGHTS);
  const chances = chancesOf(resultCues(sentences, results, sentences[subject]), RESULT_WEIGHTS);
  // The rules miss some results, though none stands before the subject.
  const isRival = (chance: number, index: number): boolean => chance >= RIVAL_CHANCE && index > subject;
  const scored = sentences.map((each, index) => ({ ...spans[index], isMinor: isMinor(each), chance: chances[index] }));
  const ranked = scored
    .filter(({ chance }, index) => results.includes(sentences[index]) || isRival(chance, index))
    .sort((first, second) => second.chance - first.chance);
  const others = scored.slice(subject + 1).filter((each) => each.chance >= REMOTE_CHANCE && !ranked.includes(each));
  return { subject: spans[subject], results: ranked, others };
}

export interface StudyReport {
  subject: Span;
  /** The likeliest to be the primary result first. */
  results: StudyResult[];
  /** Sentences that the rules do not take for results, and that still might be the primary one. */
  others: StudyResult[];
}

export interface StudyResult extends Span {
  /** Whether it is of a subgroup, or of the groups at the start. */
  isMinor: boolean;
  /** That it is the primary result. */
  chance: number;
}

/**
 * A result that is this likely to be the primary one is never passed over in silence. It is the highest chance with
 * which fit-study-weights.ts finds that result in nine studies of ten.
 */
export const RIVAL_CHANCE = 0.07;
/** One that is this likely is quoted while there is room. With it, that script finds the result in 24 studies of 25. */
const REMOTE_CHANCE = 0.02;

/** A softmax over the sentences. */
export function chancesOf(cues: Cues[], weights: Map<string, number>): number[] {
  const odds = cues.map((each) => {
    let score = 0;
    for (const [cue, value] of each) score += value * (weights.get(cue) ?? 0);
    return Math.exp(score);
  });
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

export function likeliest(cues: Cues[], weights: Map<string, number>): number {
  const chances = chancesOf(cues, weights);
  return chances.indexOf(Math.max(...chances));
}

/** models/train/examples/fit-study-weights.ts fits these. */
const SUBJECT_WEIGHTS = new Map(Object.entries<number>(weights.subject));
const RESULT_WEIGHTS = new Map(Object.entries<number>(weights.result));
