import type { WordSource } from "./word-source.js";

/** Whether letters are an ending, as `itis` and `ectomy` are: they end many words, and start hardly any in use. */
export function isWordEnding(letters: string, lexicon: WordSource): boolean {
  if (letters.length < SHORTEST_ENDING || letters !== letters.toLowerCase()) return false;
  const isInUse = (word: string): boolean =>
    word !== letters &&
    word === word.toLowerCase() &&
    !lexicon.isDrug(word) &&
    lexicon.logFrequency(word) > LEAST_LOG_FREQUENCY;
  if (lexicon.logFrequency(letters) > WORD_LOG_FREQUENCY || lexicon.matching(letters, "", 5).some(isInUse))
    return false;
  return lexicon.matching("", letters, LEAST_WORDS).length === LEAST_WORDS;
}

const SHORTEST_ENDING = 3;
const LEAST_WORDS = 5;
/** About once in a million words. */
const LEAST_LOG_FREQUENCY = -14;
/** Letters that are this common by themselves are a word. */
const WORD_LOG_FREQUENCY = -12;
