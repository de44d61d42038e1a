import { ALPHABET, letterAt, LONGEST_KEY } from "./lexicon/key.js";
import { NOT_A_WORD, type Trie } from "./lexicon/trie.js";

/** The fewest letters added, dropped, changed or swapped with a neighbour that turn one string into the other. */
export function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
      }
    }
    [twoAbove, above] = [above, row];
  }
  return above[b.length];
}

/** Every word within so many edits, however rare the word or the edit. Safety rests on this, not on likelihoods. */
export function wordsWithin(trie: Trie, typed: string, edits: number): string[] {
  const { firstChild, letters, costs } = trie;
  const wanted = Array.from(typed, (_, index) => letterAt(typed, index));
  const path = new Uint8Array(LONGEST_KEY + 1);
  const found = new Set<string>();
  const visit = (node: number, depth: number, at: number, left: number): void => {
    if (at === wanted.length && costs[node] !== NOT_A_WORD) {
      found.add(Array.from(path.subarray(0, depth), (letter) => ALPHABET[letter]).join(""));
    }
    if (left > 0 && at < wanted.length) visit(node, depth, at + 1, left - 1);
    for (let child = firstChild[node]; child < firstChild[node + 1]; child++) {
      const letter = (path[depth] = letters[child]);
      const matches = at < wanted.length && letter === wanted[at];
      if (matches) visit(child, depth + 1, at + 1, left);
      if (left === 0) continue;
      visit(child, depth + 1, at, left - 1);
      if (!matches && at < wanted.length) visit(child, depth + 1, at + 1, left - 1);
      if (matches || at + 1 >= wanted.length || letter !== wanted[at + 1]) continue;
      for (let next = firstChild[child]; next < firstChild[child + 1]; next++) {
        if ((path[depth + 1] = letters[next]) === wanted[at]) visit(next, depth + 2, at + 2, left - 1);
      }
    }
  };
  visit(0, 0, 0, edits);
  return [...found];
}
