import { ALPHABET, letterAt, STEPS_PER_NAT } from "./key.js";

export const NOT_A_WORD = 255;
/** Two columns of four bytes, then five of one. */
const BYTES_PER_NODE = 13;

/**
 * Words in a trie whose nodes are numbered level by level from the root, 0, so that a node's children lie side by
 * side, from `firstChild[node]` up to `endOfChildren(node)`. Words that end alike, with the same cost and flags, share
 * those nodes, so a node does not tell which word led to it.
 */
export class Trie {
  readonly firstChild: Uint32Array;
  /** A bit for each letter that occurs at or below a node. */
  readonly lettersBelow: Uint32Array;
  readonly childCounts: Uint8Array;
  readonly letters: Uint8Array;
  /** The cost of the word that ends at a node, in steps. */
  readonly costs: Uint8Array;
  /** The cost of the commonest word at or below a node, which lets a search leave rare branches early. */
  readonly leastCosts: Uint8Array;
  readonly flags: Uint8Array;

  constructor(readonly bytes: Uint8Array) {
    const size = bytes.length / BYTES_PER_NODE;
    this.firstChild = new Uint32Array(bytes.buffer, bytes.byteOffset, size);
    this.lettersBelow = new Uint32Array(bytes.buffer, bytes.byteOffset + 4 * size, size);
    [this.childCounts, this.letters, this.costs, this.leastCosts, this.flags] = [8, 9, 10, 11, 12].map((column) =>
      bytes.subarray(column * size, (column + 1) * size),
    );
  }

  static empty(nodes: number): Trie {
    return new Trie(new Uint8Array(nodes * BYTES_PER_NODE));
  }

  endOfChildren(node: number): number {
    return this.firstChild[node] + this.childCounts[node];
  }

  /** The node that a prefix leads to, or -1. It may start at a node below the root, and part of the way through. */
  descend(prefix: string, node = 0, from = 0): number {
    const { firstChild, letters } = this;
    for (let index = from; index < prefix.length; index++) {
      const letter = letterAt(prefix, index);
      const end = this.endOfChildren(node);
      node = firstChild[node];
      while (node < end && letters[node] !== letter) node++;
      if (node === end) return -1;
    }
    return node;
  }

  /** The node of a whole word, or -1. */
  find(key: string): number {
    const node = this.descend(key);
    return this.isWord(node) ? node : -1;
  }

  isWord(node: number): boolean {
    return node >= 0 && this.costs[node] !== NOT_A_WORD;
  }

  /** In nats. */
  cost(node: number): number {
    return this.costs[node] / STEPS_PER_NAT;
  }

  /** Visits each word under a prefix. `visit` returns the cost, in steps, beyond which words no longer matter. */
  walk(prefix: string, visit: (key: string, node: number) => number): void {
    let limit = NOT_A_WORD - 1;
    const enter = (key: string, node: number): void => {
      if (this.costs[node] <= limit) limit = Math.min(limit, visit(key, node));
      for (let child = this.firstChild[node]; child < this.endOfChildren(node); child++) {
        if (this.leastCosts[child] <= limit) enter(key + ALPHABET[this.letters[child]], child);
      }
    };
    const start = this.descend(prefix);
    if (start >= 0) enter(prefix, start);
  }
}
