import { ALPHABET, letterAt } from "./key.js";
import type { Trie } from "./trie.js";

/** The fewest letters added, dropped, changed or swapped with a neighbour that turn one string into the other. */
export function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above: number[] = [];
  for (let j = 0; j <= b.length; j++) above[j] = j;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
      }
    }
    twoAbove = above;
    above = row;
  }
  return above[b.length];
}

/** Every word within so many edits, however rare the word or the edit. Safety rests on this, not on likelihoods. */
export function wordsWithin(trie: Trie, typed: string, edits: number, sureLetters = 0): string[] {
  const { firstChild, letters, lettersBelow } = trie;
  const lettersFrom = new Int32Array(typed.length + 2);
  for (let at = typed.length - 1; at >= 0; at--) lettersFrom[at] = lettersFrom[at + 1] | (1 << letterAt(typed, at));
  const found = new Set<string>();
  // `node` spells `start` and then `added`, which are joined only for the few branches that lead anywhere.
  const visit = (node: number, start: string, added: string, at: number, left: number): void => {
    if (node < 0) return;
    if (trie.isWord(trie.descend(typed, node, at))) found.add(start + added + typed.slice(at));
    for (let path = left > 0 ? start + added : ""; left > 0 && node >= 0 && at <= typed.length; at++) {
      if (at < typed.length) visit(node, path, "", at + 1, left - 1);
      if (at + 1 < typed.length) {
        const swapped = typed[at + 1] + typed[at];
        visit(trie.descend(swapped, node), path, swapped, at + 2, left - 1);
      }
      let matching = -1;
      for (let child = firstChild[node], end = trie.endOfChildren(node); child < end; child++) {
        const letter = ALPHABET[letters[child]];
        if (letter === typed[at]) matching = child;
        // After the last edit, all that is still to be typed must lie below.
        if (left === 1 && (lettersFrom[at + 1] & ~lettersBelow[child]) !== 0) continue;
        visit(child, path, letter, at, left - 1);
        if (at < typed.length && letter !== typed[at]) visit(child, path, letter, at + 1, left - 1);
      }
      node = matching;
      path += typed.charAt(at);
    }
  };
  const start = typed.slice(0, sureLetters);
  visit(trie.descend(start), start, "", start.length, edits);
  return [...found];
}
