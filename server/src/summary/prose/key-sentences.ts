import type { Span } from "../../prose/span.js";
import { clausesOf } from "../salience/clauses.js";
import { peak, SURE, type TaggedWord, textOf } from "../salience/tagger.js";
import { collapseSpace, wordsOf } from "../words.js";
import { studyResultsOf } from "./study-results.js";
import { withoutStatistics } from "./statistics.js";

/** The sentences of prose that matter, wherever they stand, best first. They are all that the summarizers read. */
export function keySentences(text: string, words: TaggedWord[]): KeySentence[] {
  const ranked = clausesOf(words, LONGEST_SENTENCE)
    .map((sentence) => ({
      text: collapseSpace(textOf(text, sentence)),
      start: sentence[0].start,
      isVital: peak(sentence, "vital") >= SURE,
      score: peak(sentence, "vital") + sentence.reduce((sum, { scores }) => sum + scores.source, 0) / sentence.length,
    }))
    .sort((first, second) => second.score - first.score);
  const findings = studyResultsOf(text);
  const wanted =
    findings.length > 0
      ? ofStudy(ranked, findings)
      : ranked.filter(({ score }, rank) => rank < FEWEST_SENTENCES || score >= LEAST_SCORE);

  let room = MOST_KEY_WORDS;
  return wanted.filter((sentence, rank) => {
    const size = wordsOf(withoutStatistics(sentence.text)).length;
    if (rank > 0 && size > room) return false;
    room -= size;
    return true;
  });
}

export interface KeySentence {
  text: string;
  start: number;
  isVital: boolean;
}

/** The key sentences as one text, in their own order. */
export function digestOf(sentences: KeySentence[]): string {
  const ordered = sentences.toSorted((first, second) => first.start - second.start);
  return ordered.map(({ text }) => withoutStatistics(text)).join(" ");
}

/** The prose adapters were trained on texts of up to this many words. */
export const MOST_KEY_WORDS = 130;
const LONGEST_SENTENCE = 60;
const FEWEST_SENTENCES = 2;
const LEAST_SCORE = 0.35;

/** Its main result, the one sentence that best says what was studied, and then its other results. */
function ofStudy(ranked: KeySentence[], findings: Span[]): KeySentence[] {
  const results = findings.flatMap(({ start, end }) =>
    ranked.filter((each) => start <= each.start && each.start < end),
  );
  const [subject, ...others] = ranked.filter((sentence) => !results.includes(sentence));
  const [main, ...vital] = results.filter(({ isVital }) => isVital);
  const ordered = [main, subject, ...vital, ...others.filter(({ isVital }) => isVital), ...results];
  return [...new Set(ordered)].filter((sentence) => sentence !== undefined);
}
