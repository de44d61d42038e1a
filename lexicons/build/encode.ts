import { SEGMENTS } from "../../server/src/lexicon/error-model.js";
import { ALPHABET_SIZE, letterAt, STEPS_PER_NAT } from "../../server/src/lexicon/key.js";
import { LETTER_MODEL_SIZE, letterGrams } from "../../server/src/lexicon/letter-model.js";
import { hashOf } from "../../server/src/lexicon/tables.js";
import type { Trie } from "../../server/src/lexicon/trie.js";
import { encodeTrieWords } from "./encode-trie.js";
import type { Entry } from "./vocabulary.js";

const IMPOSSIBLE = 255;
/** Kneser and Ney's usual discount, taken from each count and given to the shorter context. */
const DISCOUNT = 0.8;

export function encodeTrie(entries: Iterable<[string, Pick<Entry, "frequency" | "flags">]>): Trie {
  return encodeTrieWords(
    [...new Map(entries)].map(([key, { frequency, flags }]) => [key, steps(-Math.log(frequency)), flags]),
  );
}

/** The sorted hashes of the keys, and the values in the same order. */
export function encodeByHash(rows: [key: string, value: number][]): [Uint32Array, number[]] {
  const byHash = new Map(rows.map(([key, value]) => [hashOf(key), value]));
  const hashes = Uint32Array.from(byHash.keys()).sort();
  return [hashes, Array.from(hashes, (hash) => byHash.get(hash)!)];
}

/** The table that error-model.ts describes, from rows of what was meant, what was typed, and the cost. */
export function encodeEdits(rows: string[][]): Uint8Array {
  const edits = new Uint8Array(SEGMENTS * SEGMENTS).fill(IMPOSSIBLE);
  const segment = (text: string): number => [...text].reduce((id, _, at) => id * ALPHABET_SIZE + letterAt(text, at), 0);
  for (let letter = 1; letter < ALPHABET_SIZE; letter++) edits[letter * SEGMENTS + letter] = 0;
  for (const [meant, typed, cost] of rows) edits[segment(typed) * SEGMENTS + segment(meant)] = steps(Number(cost));
  for (let row = 0; row < edits.length; row += SEGMENTS) {
    for (let letter = 1; letter < ALPHABET_SIZE; letter++) {
      const any = row + letter * ALPHABET_SIZE;
      edits[any] = Math.min(edits[row + letter], ...edits.subarray(any, any + ALPHABET_SIZE));
    }
  }
  return edits;
}

/** A smoothed model of how these words are spelled. */
export function encodeLetterModel(keys: Iterable<string>): Uint8Array {
  let counts = new Float64Array(LETTER_MODEL_SIZE);
  for (const key of keys) for (const gram of letterGrams(key)) counts[gram]++;
  const orders = [counts];
  while (counts.length > ALPHABET_SIZE) {
    const shorter = new Float64Array(counts.length / ALPHABET_SIZE);
    counts.forEach((count, gram) => (shorter[gram % shorter.length] += Math.min(1, count)));
    orders.unshift((counts = shorter));
  }
  const probabilities = orders.reduce(smooth, Float64Array.of(1 / ALPHABET_SIZE));
  return Uint8Array.from(probabilities, (probability) => steps(-Math.log(probability)));
}

function smooth(shorter: Float64Array, counts: Float64Array): Float64Array<ArrayBuffer> {
  const probabilities = new Float64Array(counts.length);
  for (let context = 0; context < counts.length; context += ALPHABET_SIZE) {
    const following = counts.subarray(context, context + ALPHABET_SIZE);
    const total = following.reduce((sum, count) => sum + count, 0);
    const spare = total ? (DISCOUNT * following.filter(Boolean).length) / total : 1;
    following.forEach((count, letter) => {
      const own = count && (count - DISCOUNT) / total;
      probabilities[context + letter] = own + spare * shorter[(context + letter) % shorter.length];
    });
  }
  return probabilities;
}

function steps(nats: number): number {
  return Math.min(IMPOSSIBLE - 1, Math.max(1, Math.round(nats * STEPS_PER_NAT)));
}
