import { overlaps, type Span } from "../../prose/span.js";
import { WITHDRAWAL } from "../faithfulness/study.js";
import { clausesOf } from "../salience/clauses.js";
import { peak, substanceOf, SURE, type TaggedWord, textOf } from "../salience/tagger.js";
import { collapseSpace, fold, wordsOf } from "../words.js";
import { reportOf, type StudyReport } from "./study-results.js";
import { MOST_STATEMENT_WORDS } from "./statement.js";
import { withoutStatistics } from "./statistics.js";
import { isHeading, verdictOf } from "./verdicts.js";

/** The sentences of prose that matter, wherever they stand, best first. They are all that the summarizers read. */
export function keySentences(text: string, words: TaggedWord[]): KeySentence[] {
  const report = reportOf(text);
  const ranked = withAntecedents(text, clausesOf(words, report ? LONGEST_RESULT : LONGEST_SENTENCE))
    .map((sentence) => ({
      text: collapseSpace(textOf(text, sentence)),
      start: sentence[0].start,
      end: sentence.at(-1)!.end,
      isVital: peak(sentence, "vital") >= SURE,
      score: peak(sentence, "vital") + sourceIn(sentence) * Math.max(substanceOf(sentence), LEAST_SCORE),
    }))
    .filter((sentence, _, all) => !isHeading(sentence.text) || all.every((each) => isHeading(each.text)))
    .sort((first, second) => second.score - first.score);
  const verdict = verdictOf(text);
  const concluding = ranked.filter((sentence) => verdict && overlaps(sentence, verdict));
  const inAssessment = ranked.filter(({ start }) => start >= (verdict?.sectionStart ?? Infinity));
  // A long note's assessment and plan say all that its history and examination came to.
  const isLong = wordsOf(digestOf(inAssessment)).length > MOST_STATEMENT_WORDS;
  const best = (isLong ? inAssessment : ranked).filter(
    ({ score }, rank) => rank < FEWEST_SENTENCES || score >= LEAST_SCORE,
  );
  // Its first problem is the main one.
  if (isLong)
    best.sort((first, second) => Number(second.isVital) - Number(first.isVital) || first.start - second.start);
  const isStudy = report?.results.some((result) => ranked.some((sentence) => overlaps(sentence, result)));
  const wanted =
    report && isStudy ? ofStudy(ranked, report, concluding) : withWithdrawals([...concluding, ...best], ranked);

  let room = MOST_KEY_WORDS;
  return wanted.filter((sentence, rank) => {
    const size = wordsOf(withoutStatistics(sentence.text)).length;
    if (rank > 0 && size > room) return false;
    room -= size;
    return true;
  });
}

export interface KeySentence extends Span {
  text: string;
  isVital: boolean;
  score: number;
  /** In a study: it says what was studied, takes the main result back, or must not pass for that result. */
  role?: "subject" | "withdrawal" | "minor";
}

/** Whether a summary that is made of the text's own sentences needs this one, given its place among them. */
export function isNeeded({ role, isVital, score }: KeySentence, rank: number): boolean {
  if (rank === 0) return true;
  if (role) return role !== "minor";
  return isVital || (rank < FEWEST_SENTENCES && score >= LEAST_SCORE);
}

/** The key sentences as one text, in their own order. */
export function digestOf(sentences: KeySentence[]): string {
  const ordered = sentences.toSorted((first, second) => first.start - second.start);
  return ordered.map(({ text }) => withoutStatistics(text)).join(" ");
}

/** The prose adapters were trained on texts of up to this many words. */
export const MOST_KEY_WORDS = 130;
const LONGEST_SENTENCE = 60;
/** Statistics swell a result, and its end may take back its start. */
const LONGEST_RESULT = 120;
const FEWEST_SENTENCES = 2;
const LEAST_SCORE = 0.35;

/** It is high for a greeting that opens a letter too, so without substance it stays under the least score. */
function sourceIn(sentence: TaggedWord[]): number {
  return sentence.reduce((sum, { scores }) => sum + scores.source, 0) / sentence.length;
}

/** "This was not significant" would be read of whichever sentence came to stand before it. */
function withAntecedents(text: string, sentences: TaggedWord[][]): TaggedWord[][] {
  const joined: TaggedWord[][] = [];
  for (const sentence of sentences) {
    // "This is gout" is of the whole case.
    const refersBack = REFERS_BACK.test(textOf(text, sentence)) && peak(sentence, "diagnosis") < SURE;
    if (refersBack && joined.length > 0) joined.at(-1)!.push(...sentence);
    else joined.push([...sentence]);
  }
  return joined;
}

const REFERS_BACK =
  /^(?:(?:however|but),? )?(?:this|these|it|they|(?:this|these|the) (?:finding|difference|association|effect|result|change)s?) (?:was|were|is|are|ha[sd]|have|did|do|does|means?|will|would|should|must|may|can|could|[a-z]+ed(?= (?:in|by|to|from|at|with|after|during)\b))\b(?! an? )/i;

/** What takes the first sentence back comes next to it. */
function withWithdrawals([first, ...others]: KeySentence[], all: KeySentence[]): KeySentence[] {
  const withdrawals = all.filter(({ text, start }) => start > first.start && WITHDRAWAL.test(fold(text)));
  return [...new Set([first, ...withdrawals, ...others])].map((sentence) =>
    withdrawals.includes(sentence) ? { ...sentence, role: "withdrawal" } : sentence,
  );
}

/** Its main result and what takes that back, its conclusion, what was studied, and then its other results. */
function ofStudy(ranked: KeySentence[], report: StudyReport, conclusion: KeySentence[]): KeySentence[] {
  const sentencesOf = (finding: Span): KeySentence[] => ranked.filter((each) => overlaps(each, finding));
  const [results, minor] = [report.results, report.results.filter(({ isMinor }) => isMinor)].map((some) =>
    some.flatMap(sentencesOf),
  );
  const [main] = results;
  const rest = ranked.filter((each) => !results.includes(each) && !conclusion.includes(each));
  const subject = rest.find((each) => overlaps(each, report.subject));
  const vital = [...results, ...rest].filter(({ isVital }) => isVital);
  const ordered = [main, ...conclusion, ...(subject ? [subject] : []), ...vital, ...results];
  return withWithdrawals(ordered, ranked).map((sentence) => {
    return { ...sentence, role: sentence === subject ? "subject" : minor.includes(sentence) ? "minor" : sentence.role };
  });
}
