import { ALPHABET_SIZE, letterAt, STEPS_PER_NAT } from "./key.js";

/** A letter model holds the cost of each letter after each three letters. */
export const LETTER_MODEL_SIZE = ALPHABET_SIZE ** 4;

/** How surprising a spelling is as a new word of the kind that the model was trained on, in nats. */
export function spellingCost(model: Uint8Array, key: string): number {
  return letterGrams(key).reduce((sum, gram) => sum + model[gram], 0) / STEPS_PER_NAT;
}

/** Each letter of a key, and its end, with the three letters before it, as one number. */
export function letterGrams(key: string): number[] {
  const grams = [];
  for (let index = 0, gram = 0; index <= key.length; index++) {
    gram = (gram * ALPHABET_SIZE + (index < key.length ? letterAt(key, index) : 0)) % LETTER_MODEL_SIZE;
    grams.push(gram);
  }
  return grams;
}
