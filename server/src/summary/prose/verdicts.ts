import { splitSentences } from "../../prose/sentences.js";
import type { Span } from "../../prose/span.js";
import { wordsOf } from "../words.js";

/** The sentence in which the writer sums up: a note's diagnosis or first problem, or a paper's conclusion. */
export function verdictOf(text: string): Verdict | undefined {
  const heading = [...text.matchAll(HEADING)].at(0);
  const from = heading ? heading.index + heading[0].length : text.length / 2;
  const sentences = splitSentences(text).filter(
    ({ start, end }) => end > from && /\p{L}{2}/u.test(text.slice(Math.max(start, from), end)),
  );
  if (!heading) return sentences.find(({ start, end }) => CONCLUDES.test(text.slice(start, end).trim()));
  // An assessment may open by saying again who the patient is, and then name its problems.
  const verdict = sentences
    .slice(0, OPENING_SENTENCES)
    .find(({ start, end }) => !INTRODUCES.test(text.slice(start, end)));
  return sentences[0] && { ...(verdict ?? sentences[0]), sectionStart: heading.index };
}

export interface Verdict extends Span {
  /** Where its heading starts, if it has one. What stands before that is history, examination or method. */
  sectionStart?: number;
}

/** The sentence that a paper or a protocol labels as what it is about. A note's `Objective` is its examination. */
export function labelledAimOf(text: string): Span | undefined {
  return splitSentences(text).find(({ start, end }) => AIM.test(text.slice(start, end)));
}

/** A heading alone, such as `PLAN`, says nothing. */
export function isHeading(sentence: string): boolean {
  if (wordsOf(sentence).length > LONGEST_HEADING) return false;
  return /^[\p{Lu}\s&/]{4,}[:.]?$|[:/]$/u.test(sentence) || SECTION_NAME.test(sentence);
}

const LONGEST_HEADING = 4;
const SECTION_NAME =
  /^(?:(?:assessment|plan|results?|findings|(?:physical )?exam(?:ination)?|history|medications?|impression|methods?|conclusions?|diagnos[ie]s|and|&)\s*)+$/i;
const OPENING_SENTENCES = 3;
const HEADING =
  /(?<=^[ \t]{0,8}|[.!?] )(?:assessment(?:(?: and | & |\/)plan)?|a[/&]p|impression|(?:(?:final|discharge|principal) )?diagnos[ie]s|conclusions?)[ \t]{0,8}(?::|$)/gim;
const AIM = /^(?:(?:study )?(?:title|hypothesis): \S|(?:objectives?|aims?|purpose):? to )/i;
const INTRODUCES = /\byear.old\b.{0,200}\b(?:present|here|history|return|came|seen)|\bpresents\b/is;
const CONCLUDES =
  /^(?:in (?:conclusion|summary)|we conclude|(?:these|our|the) (?:results|data|findings)(?: of this study)? (?:suggest|show|indicate|support))\b/i;
