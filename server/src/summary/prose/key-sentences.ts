import { clausesOf } from "../salience/clauses.js";
import { peak, type TaggedWord, textOf } from "../salience/tagger.js";
import { collapseSpace, wordsOf } from "../words.js";
import { withoutStatistics } from "./statistics.js";

/** The sentences of prose that matter, wherever they stand, best first. They are all that the summarizers read. */
export function keySentences(text: string, words: TaggedWord[]): KeySentence[] {
  const sentences = clausesOf(words, LONGEST_SENTENCE).map((sentence) => ({
    text: collapseSpace(textOf(text, sentence)),
    start: sentence[0].start,
    score: peak(sentence, "vital") + sentence.reduce((sum, { scores }) => sum + scores.source, 0) / sentence.length,
  }));
  let room = MOST_KEY_WORDS;
  const chosen: KeySentence[] = [];
  for (const sentence of sentences.sort((first, second) => second.score - first.score)) {
    const size = wordsOf(withoutStatistics(sentence.text)).length;
    if (chosen.length >= FEWEST_SENTENCES && sentence.score < LEAST_SCORE) break;
    if (chosen.length > 0 && size > room) continue;
    chosen.push(sentence);
    room -= size;
  }
  return chosen;
}

export interface KeySentence {
  text: string;
  start: number;
}

/** The key sentences as one text, in their own order. */
export function digestOf(sentences: KeySentence[]): string {
  const ordered = sentences.toSorted((first, second) => first.start - second.start);
  return ordered.map(({ text }) => withoutStatistics(text)).join(" ");
}

/** The prose adapters were trained on texts of up to this many words. */
export const MOST_KEY_WORDS = 130;
const LONGEST_SENTENCE = 60;
const FEWEST_SENTENCES = 2;
const LEAST_SCORE = 0.35;
