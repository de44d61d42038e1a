import { letterAt } from "../../server/src/lexicon/key.js";
import { NOT_A_WORD, Trie } from "../../server/src/lexicon/trie.js";

/** A word's cost is in steps. */
export type TrieWord = [key: string, cost: number, flags: number];

/** A minimal trie of distinct words: siblings that are alike in all that lies below them are stored once. */
export function encodeTrieWords(words: TrieWord[]): Trie {
  const root = [minimalNode(words.toSorted(([first], [second]) => (first < second ? -1 : 1)))];
  // A Map is iterated in order, with what is added meanwhile, so the nodes are numbered level by level.
  const firstOf = new Map([[root, 0]]);
  let size = root.length;
  for (const [siblings] of firstOf) {
    for (const { children } of siblings) {
      if (firstOf.has(children)) continue;
      firstOf.set(children, size);
      size += children.length;
    }
  }
  const trie = Trie.empty(size);
  [...firstOf.keys()].flat().forEach((node, number) => {
    trie.firstChild[number] = firstOf.get(node.children)!;
    trie.childCounts[number] = node.children.length;
    trie.letters[number] = node.letter;
    trie.lettersBelow[number] = node.lettersBelow;
    trie.costs[number] = node.cost;
    trie.leastCosts[number] = node.leastCost;
    trie.flags[number] = node.flags;
  });
  return trie;
}

interface Node {
  letter: number;
  cost: number;
  flags: number;
  children: Node[];
  lettersBelow: number;
  leastCost: number;
  /** The same for nodes that are alike in all that lies below them. */
  signature: string;
}

function minimalNode(sorted: TrieWord[]): Node {
  const known = new Map<string, { children: Node[]; number: number }>();
  /** A node stands for the run of sorted words that share its prefix. */
  const nodeOf = (start: number, end: number, depth: number): Node => {
    const [key] = sorted[start];
    const [, cost, flags] = key.length === depth ? sorted[start++] : [key, NOT_A_WORD, 0];
    const found: Node[] = [];
    for (let next = start; start < end; start = next) {
      while (next < end && sorted[next][0][depth] === sorted[start][0][depth]) next++;
      found.push(nodeOf(start, next, depth + 1));
    }
    const signatures = found.map(({ signature }) => signature).join();
    if (!known.has(signatures)) known.set(signatures, { children: found, number: known.size });
    const { children, number } = known.get(signatures)!;
    const letter = depth > 0 ? letterAt(key, depth - 1) : 0;
    return {
      letter,
      cost,
      flags,
      children,
      lettersBelow: children.reduce((bits, child) => bits | child.lettersBelow, 1 << letter),
      leastCost: children.reduce((least, child) => Math.min(least, child.leastCost), cost),
      signature: `${letter} ${cost} ${flags} ${number}`,
    };
  };
  return nodeOf(0, sorted.length, 0);
}
