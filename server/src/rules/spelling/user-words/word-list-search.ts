import { isWithinEdits } from "../aliases/similarity.js";

/** Two edits turn a shorter word into too many others. */
const SHORTEST_FOR_TWO_EDITS = 7;
const MOST_NEAR_WORDS = 10;

/** The entries of a user's list that a misspelling may stand for, nearest first. */
export function nearWords(word: string, entries: readonly string[]): string[] {
  const typed = word.toLowerCase();
  const within = (edits: number, candidates: readonly string[]): string[] =>
    candidates.filter((entry) => isWithinEdits(typed, entry.toLowerCase(), edits));
  const edits = typed.length < SHORTEST_FOR_TWO_EDITS ? 1 : 2;
  const near = within(edits, shortlist(typed, entries, edits));
  return [...new Set([...within(1, near), ...near])].slice(0, MOST_NEAR_WORDS);
}

/** For each length, the letter set of each entry and its place in the list. */
type Index = { letterSets: number[]; places: number[] }[];
const indexByList = new WeakMap<readonly string[], Index>();

/** An edit brings in at most one letter and takes out at most one, which rules out nearly all entries unread. */
function shortlist(typed: string, entries: readonly string[], edits: number): string[] {
  const index = indexByList.get(entries) ?? indexEntries(entries);
  indexByList.set(entries, index);
  const letters = letterSet(typed);
  const kept: number[] = [];
  for (let length = typed.length - edits; length <= typed.length + edits; length++) {
    const { letterSets = [], places = [] } = index[length] ?? {};
    for (let at = 0; at < letterSets.length; at++) {
      const other = letterSets[at];
      if (hasAtMostTwoBits(letters & ~other) && hasAtMostTwoBits(other & ~letters)) kept.push(places[at]);
    }
  }
  return kept.sort((a, b) => a - b).map((place) => entries[place]);
}

function indexEntries(entries: readonly string[]): Index {
  const index: Index = [];
  entries.forEach((entry, place) => {
    const lower = entry.toLowerCase();
    const { letterSets, places } = (index[lower.length] ??= { letterSets: [], places: [] });
    letterSets.push(letterSet(lower));
    places.push(place);
  });
  return index;
}

/** A bit for each of a to z. Other characters share those bits, which can only lengthen the shortlist. */
function letterSet(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 26);
  return bits;
}

function hasAtMostTwoBits(bits: number): boolean {
  const lessOne = bits & (bits - 1);
  return (lessOne & (lessOne - 1)) === 0;
}
