import { ALPHABET_SIZE, letterAt, LONGEST_KEY, STEPS_PER_NAT } from "./key.js";

/**
 * The error model is Brill and Moore's (2000): the cost of typing up to two letters where up to two others were meant.
 * It is a square table, read at `typed * SEGMENTS + meant`. A segment is 0 for nothing, a letter's number, or
 * `first * ALPHABET_SIZE + second`.
 */
export const SEGMENTS = ALPHABET_SIZE ** 2;

/** Writers seldom get the first letter wrong. Chosen on the dev sets. */
export const FIRST_LETTER_COST = 1.5;

/** How much a word's rarity counts beside the edits. It is below 1 because rare words are misspelled more often. */
export const RARITY_WEIGHT = 0.7;

const WIDTH = LONGEST_KEY + 1;
const cells = new Int32Array(WIDTH * WIDTH);

/** The cost in nats of typing one key where the other was meant, given that a mistake was made. */
export function editCost(edits: Uint8Array, typed: string, meant: string): number {
  for (let i = 0; i <= meant.length; i++) {
    const one = i > 0 ? letterAt(meant, i - 1) : 0;
    const two = i > 1 ? letterAt(meant, i - 2) * ALPHABET_SIZE + one : 0;
    for (let j = 0; j <= typed.length; j++) {
      const at = i * WIDTH + j;
      let least = i > 0 ? cells[at - WIDTH] + edits[one] : j > 0 ? Infinity : 0;
      for (let length = 1, segment = 0; length <= 2 && length <= j; length++) {
        segment += letterAt(typed, j - length) * (length === 1 ? 1 : ALPHABET_SIZE);
        const row = segment * SEGMENTS;
        if (length === 1) least = Math.min(least, cells[at - 1] + edits[row]);
        if (one) least = Math.min(least, cells[at - WIDTH - length] + edits[row + one]);
        if (two) least = Math.min(least, cells[at - 2 * WIDTH - length] + edits[row + two]);
      }
      cells[at] = least;
    }
  }
  return cells[meant.length * WIDTH + typed.length] / STEPS_PER_NAT + (typed[0] === meant[0] ? 0 : FIRST_LETTER_COST);
}
