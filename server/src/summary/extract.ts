import type { Mode } from "./candidate.js";
import { mostDrawnOn } from "./drawn-on.js";
import { excerptOf } from "./prose/excerpt.js";
import { MOST_STATEMENT_WORDS } from "./prose/statement.js";
import { clausesOf } from "./salience/clauses.js";
import { type TaggedWord, textOf } from "./salience/tagger.js";
import { collapseSpace, contentStems, fold } from "./words.js";

/** The text's own words in a summary's place: a question's requests, or as many key sentences of prose as fit. */
export function extract(text: string, words: TaggedWord[], mode: Mode, drafts: string[] = []): string | undefined {
  return mode === "prose" ? excerptOf(text, words) : requestsOf(text, words, drafts);
}

/** A request such as "Is that safe?" comes with the words that it refers to. An ellipsis stands for what lies between. */
function requestsOf(text: string, words: TaggedWord[], drafts: string[]): string | undefined {
  const clauses = clausesOf(words, LONGEST_REQUEST);
  const typed = clauses.map((clause) => collapseSpace(textOf(text, clause)));
  const weights = clauses.map((clause) => clause.reduce((sum, { scores }) => sum + scores.request, 0));
  const [main, ...others] = [...weights.keys()]
    .filter((index) => weights[index] >= 1)
    .sort((first, second) => weights[second] - weights[first]);
  if (main === undefined) return undefined;

  const all = clausesToKeep(typed, clauses, [main, ...others]);
  // The whole text is no summary of itself. The other requests are then quoted.
  const kept = all.size < clauses.length ? all : clausesToKeep(typed, clauses, [main]);
  const subject = subjectBeside(kept, typed, drafts);
  if (subject !== undefined && kept.size + 1 < clauses.length) {
    const size = [...kept, subject].reduce((sum, index) => sum + clauses[index].length, 0);
    if (size <= MOST_STATEMENT_WORDS) kept.add(subject);
  }
  return [...kept]
    .sort((one, other) => one - other)
    .map((index, place) => (place === 0 || kept.has(index - 1) ? "" : "… ") + typed[index])
    .join(" ");
}

/** The numbers of the clauses that fit a summary. */
function clausesToKeep(typed: string[], clauses: TaggedWord[][], requests: number[]): Set<number> {
  const kept = new Set<number>();
  let room = MOST_STATEMENT_WORDS;
  const keep = (index: number): boolean => {
    if (kept.has(index)) return true;
    if (kept.size > 0 && clauses[index].length > room) return false;
    kept.add(index);
    room -= clauses[index].length;
    return true;
  };
  for (const request of requests) {
    const leansBack = PRONOUN.test(fold(typed[request])) || contentStems(typed[request]).length < FEWEST_TO_STAND_ALONE;
    // No clause is skipped, or "that" would be read of whichever came to stand before it.
    const from = leansBack ? Math.max(0, request - MOST_CLAUSES_BEFORE) : request;
    let index = request;
    while (index >= from && keep(index)) index--;
  }
  return kept;
}

/** "Should I get antibiotics?" does not say what for. Drafts that are in doubt still agree on their subject. */
function subjectBeside(kept: Set<number>, typed: string[], drafts: string[]): number | undefined {
  const carried = new Set([...kept].flatMap((index) => contentStems(typed[index])));
  return mostDrawnOn(typed, drafts, carried, Math.floor(drafts.length / 2) + 1);
}

const LONGEST_REQUEST = 30;
const MOST_CLAUSES_BEFORE = 3;
const FEWEST_TO_STAND_ALONE = 2;
const PRONOUN = /\b(?:it|this|that|these|those|they|them|one|both|either|the two)\b/;
