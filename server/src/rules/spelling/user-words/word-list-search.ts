import { isWithinEdits } from "../aliases/similarity.js";

/** Two edits turn a shorter word into too many others. */
const SHORTEST_FOR_TWO_EDITS = 7;
const MOST_NEAR_WORDS = 10;

/** The entries of a user's list that a misspelling may stand for, nearest first. */
export function nearWords(word: string, entries: readonly string[]): string[] {
  const typed = word.toLowerCase();
  const within = (edits: number, candidates: readonly string[]): string[] =>
    candidates.filter(
      (entry) => Math.abs(entry.length - typed.length) <= edits && isWithinEdits(typed, entry.toLowerCase(), edits),
    );
  const near = within(typed.length < SHORTEST_FOR_TWO_EDITS ? 1 : 2, entries);
  return [...new Set([...within(1, near), ...near])].slice(0, MOST_NEAR_WORDS);
}
