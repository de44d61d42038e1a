import type { Sentence } from "../faithfulness/scope.js";
import { NULL, PRIMARY, SUBGROUP } from "../faithfulness/study.js";

/** What is known of one sentence, by name. A log-linear model weighs these. */
export type Cues = Map<string, number>;

/** What tells the sentence that says what was studied. */
export function subjectCues(sentences: Sentence[], results: Sentence[]): Cues[] {
  const reported = new Set(results.flatMap(rootsOf));
  const firstResult = sentences.indexOf(results[0]);
  return sentences.map((sentence, index) => {
    return cuesOf(sentence, {
      [`place ${Math.min(index, LAST_PLACE)}`]: 1,
      [`opens ${sentence.tokens[0]?.root}`]: 1,
      "after results": index >= firstResult,
      "in results": shareIn(reported, rootsOf(sentence)),
    });
  });
}

/** What tells the sentence that gives the primary result. */
export function resultCues(sentences: Sentence[], results: Sentence[], subject: Sentence): Cues[] {
  const methods = sentences.filter((sentence) => !results.includes(sentence));
  const outcome = outcomeIn(methods);
  const major = results.filter((sentence) => !isMinor(sentence));
  const comparisons = major.filter(({ text }) => COMPARISON.test(text));
  const roots = sentences.map((sentence) => new Set(rootsOf(sentence)));
  const onOutcome = results.filter((each) => shareIn(roots[sentences.indexOf(each)], outcome) >= 1 / 2);
  const opening = new Set(sentences.slice(0, sentences.indexOf(results[0])).flatMap(rootsOf));
  // Every result names the groups, and only some name what the study set out to measure.
  const rarity = (root: string): number => 1 / Math.max(1, roots.filter((each) => each.has(root)).length - 1);
  const aim = rootsOf(subject);
  const placeIn = (list: Sentence[], sentence: Sentence): number => Math.min(list.indexOf(sentence), LAST_PLACE);
  return sentences.map((sentence, index) => {
    const answered = aim.filter((root) => sentence !== subject && roots[index].has(root));
    return cuesOf(sentence, {
      [`result ${placeIn(results, sentence)}`]: 1,
      [`comparison ${placeIn(comparisons, sentence)}`]: 1,
      [`on outcome ${placeIn(onOutcome, sentence)}`]: 1,
      "before results": index < sentences.indexOf(results[0]),
      "is primary": PRIMARY.test(sentence.text) && results.includes(sentence),
      "is minor": isMinor(sentence),
      "is null": NULL.test(sentence.text),
      "is last": index === sentences.length - 1,
      "has outcome": shareIn(roots[index], outcome),
      "has aim": Math.log1p(answered.length),
      "has rare aim": Math.log1p(answered.reduce((sum, root) => sum + rarity(root), 0)),
      "in opening": shareIn(opening, rootsOf(sentence)),
    });
  });
}

/** Whether it is of a subgroup, or of the groups at the start. */
export function isMinor({ text }: Sentence): boolean {
  return SUBGROUP.test(text) || BASELINE.test(text);
}

function cuesOf(sentence: Sentence, named: Record<string, number | boolean>): Cues {
  const words = sentence.tokens.filter(({ word }) => /^\p{L}/u.test(word));
  return new Map([
    ...words.map(({ root }) => [root, WORD_VALUE] as const),
    ["log length", Math.log1p(words.length)],
    ...Object.entries(named).map(([name, value]) => [name, Number(value)] as const),
  ]);
}

/** The roots of the words that name the primary outcome, where a sentence defines it. */
function outcomeIn(methods: Sentence[]): string[] {
  const definition = methods.find(({ text }) => PRIMARY.test(text));
  if (!definition) return [];
  const { index, 0: phrase } = PRIMARY.exec(definition.text)!;
  const named = definition.tokens.filter(({ isContent, start }) => isContent && start >= index + phrase.length);
  return named.slice(0, OUTCOME_WORDS).map(({ root }) => root);
}

function rootsOf({ tokens }: Sentence): string[] {
  return [...new Set(tokens.filter(({ isContent }) => isContent).map(({ root }) => root))];
}

function shareIn(known: Set<string>, roots: string[]): number {
  return roots.filter((root) => known.has(root)).length / Math.max(1, roots.length);
}

const LAST_PLACE = 4;
const OUTCOME_WORDS = 4;
/** Under the fit's penalties, a small value makes a word count for less than a named cue. */
const WORD_VALUE = 0.5;
const COMPARISON = /\bp ?[<=>≤]|95 ?%|significan|\b(?:than|compar|vs\b|versus|differ|similar|associat)/;
/** That the groups were alike at the start is no result. */
const BASELINE = /\b(?:baseline|demographic) (?:\w+ ){0,2}(?:characteristics|data|variables)|\bat baseline\b/;
