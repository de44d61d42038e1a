import type { Span } from "../../prose/span.js";
import { reportOf, RIVAL_CHANCE, type StudyReport } from "../prose/study-results.js";
import { labelledAimOf, verdictOf } from "../prose/verdicts.js";
import { clausesOf } from "./clauses.js";
import { peak, SURE, type TaggedWord, textOf } from "./tagger.js";
import type { Reason } from "./tags.js";

/** The tagger reads a passage at a time, and so may pass over the sentences that the whole text makes vital. */
export function withVitalSentences(text: string, words: TaggedWord[]): TaggedWord[] {
  const [report, verdict] = [reportOf(text), verdictOf(text)];
  const aim = report ? undefined : labelledAimOf(text);
  const diagnoses = clausesOf(words, Infinity).flatMap((sentence) => {
    const span = { start: sentence[0].start, end: sentence.at(-1)!.end, reason: "diagnosis" as const };
    if (span.start >= (verdict?.sectionStart ?? Infinity) && peak(sentence, "diagnosis") >= SURE) return span;
    return !report && CAUSE.test(textOf(text, sentence)) ? { ...span, vital: ABNORMAL } : [];
  });
  const sentences: VitalSentence[] = [
    ...(report ? resultsIn(report) : []),
    ...[...text.matchAll(FLAGGED_VALUE)].map(({ 0: line, 1: critical, index }) => {
      return { start: index, end: index + line.length, reason: "result" as const, vital: critical ? 1 : ABNORMAL };
    }),
    ...(verdict ? [{ ...verdict, reason: report ? ("result" as const) : ("diagnosis" as const) }] : []),
    ...(aim ? [{ ...aim, reason: "plan" as const, vital: 1 }] : []),
    ...diagnoses,
  ];
  return sentences.reduce(withVital, words);
}

/** Whatever may well be the primary result is vital. The rest falls short of that, by its chance. */
function resultsIn({ results, others }: StudyReport): VitalSentence[] {
  return [...results, ...others].flatMap(({ start, end, chance, isMinor }, rank) => {
    const result = { start, end, reason: "result" as const };
    if (rank === 0 || chance >= RIVAL_CHANCE) return { ...result, vital: SURE + chance * (1 - SURE) };
    return isMinor ? [] : { ...result, vital: (ABNORMAL * chance) / RIVAL_CHANCE };
  });
}

interface VitalSentence extends Span {
  reason: Reason;
  /** The score that it is raised to. */
  vital?: number;
}

/** Clinicians put these beside a diagnosis, which may be in shorthand that the tagger has never seen. */
const CAUSE = /(?<=\p{L} )(?:2\/2|c\/b|d\/t|secondary to|complicated by)(?= \p{L})/u;
/** What falls just short of vital is quoted before anything less, and while there is room. */
const ABNORMAL = 0.99 * SURE;
/** A line of a laboratory's table with a flag. The first group is that for a value which must be telephoned. */
const FLAGGED_VALUE =
  /^(?=.{0,100}\d).{1,100}?(?:\b(CRITICAL|CRIT|PANIC|HH|LL)|(?<=[^\d] |\) |\d {2})(?:H|L|HIGH|LOW))\b\W{0,3}(?:(?:HIGH|LOW|[\d(]).{0,40})?$/gm;

function withVital(words: TaggedWord[], { start, end, reason, vital = SURE }: VitalSentence): TaggedWord[] {
  const isInside = (word: TaggedWord): boolean => start <= word.start && word.start < end;
  if (peak(words.filter(isInside), "vital") >= vital) return words;
  return words.map((word) => (isInside(word) ? { ...word, scores: { ...word.scores, vital, [reason]: 1 } } : word));
}
