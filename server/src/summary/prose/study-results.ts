import { splitSentences } from "../../prose/sentences.js";
import type { Span } from "../../prose/span.js";
import { readSentences, type Sentence } from "../faithfulness/scope.js";
import { PRIMARY, readStudy, SUBGROUP } from "../faithfulness/study.js";

/**
 * The sentences in which a study gives its results: the primary one first, then comparisons, and subgroups last. Other prose
 * has none. Without them a summarizer has only the aim to go by, and states that as the result.
 */
export function studyResultsOf(text: string): StudyResult[] {
  const spans = splitSentences(text).filter(({ start, end }) => text.slice(start, end).trim() !== "");
  const sentences = readSentences(text);
  const { results } = readStudy(sentences);
  const outcome = outcomeIn(sentences.filter((sentence) => !results.includes(sentence)));
  const isPrimary = ({ text, tokens }: Sentence): boolean =>
    PRIMARY.test(text) || (outcome.length > 0 && shareIn(tokens, outcome) >= OUTCOME_SHARE);
  const rankOf = (sentence: Sentence): number => {
    if (isMinor(sentence)) return 3;
    return isPrimary(sentence) ? 0 : COMPARISON.test(sentence.text) ? 1 : 2;
  };
  return results
    .toSorted((first, second) => rankOf(first) - rankOf(second))
    .map((sentence) => ({ ...spans[sentences.indexOf(sentence)], isMinor: isMinor(sentence) }));
}

export interface StudyResult extends Span {
  /** Whether it is of a subgroup, or of the groups at the start. */
  isMinor: boolean;
}

function isMinor({ text }: Sentence): boolean {
  return SUBGROUP.test(text) || BASELINE.test(text);
}

const COMPARISON = /\bp ?[<=>≤]|95 ?%|significan|\b(?:than|compar|vs\b|versus|differ|similar|associat)/;
const OUTCOME_SHARE = 1 / 2;
/** That the groups were alike at the start is no result. */
const BASELINE = /\b(?:baseline|demographic) (?:\w+ ){0,2}(?:characteristics|data|variables)|\bat baseline\b/;

/** The roots of the words that name the primary outcome, where a sentence defines it. */
function outcomeIn(methods: Sentence[]): string[] {
  const definition = methods.find(({ text }) => PRIMARY.test(text));
  if (!definition) return [];
  const { index, 0: phrase } = PRIMARY.exec(definition.text)!;
  const named = definition.tokens.filter(({ isContent, start }) => isContent && start >= index + phrase.length);
  return named.slice(0, OUTCOME_WORDS).map(({ root }) => root);
}

const OUTCOME_WORDS = 4;

function shareIn(tokens: Sentence["tokens"], roots: string[]): number {
  return roots.filter((root) => tokens.some((token) => token.root === root)).length / roots.length;
}
