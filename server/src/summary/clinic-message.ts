import weights from "./clinic-words.json";
import { fold, stem, wordsOf } from "./words.js";

/**
 * Whether a message asks the writer's own clinic for things, such as a refill and a letter. Its summary then keeps each
 * request nearly as it was put, where that of any other message is a general question.
 */
export function isToAClinic(text: string): boolean {
  return termsOf(text).reduce((sum, term) => sum + (WEIGHTS.get(term) ?? 0), 0) > 0;
}

/** The clinic adapters were trained with this before each such message. */
export const TO_A_CLINIC = "Patient portal: ";

/** Its words and pairs of words, each once. Every text has the empty term, whose weight is the bias. */
export function termsOf(text: string): string[] {
  const stems = wordsOf(fold(text)).map(stem);
  return [...new Set(["", ...stems, ...stems.slice(1).map((second, index) => `${stems[index]} ${second}`)])];
}

/** A logistic regression, which models/train/examples/fit-clinic-words.ts fits. */
const WEIGHTS = new Map(Object.entries(weights));
