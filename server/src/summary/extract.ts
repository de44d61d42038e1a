import type { Mode } from "./candidate.js";
import { keySentences } from "./prose/key-sentences.js";
import { MOST_STATEMENT_WORDS } from "./prose/statement.js";
import { clausesOf } from "./salience/clauses.js";
import { type TaggedWord, textOf } from "./salience/tagger.js";
import { collapseSpace, wordsOf } from "./words.js";

/** The text's own words in a summary's place: a question's main request, or as many key sentences of prose as fit. */
export function extract(text: string, words: TaggedWord[], mode: Mode): string | undefined {
  if (mode === "question") {
    const requestIn = (clause: TaggedWord[]): number => clause.reduce((sum, { scores }) => sum + scores.request, 0);
    const [best] = clausesOf(words, LONGEST_REQUEST).sort((first, second) => requestIn(second) - requestIn(first));
    return requestIn(best) >= 1 ? collapseSpace(textOf(text, best)) : undefined;
  }
  let room = MOST_STATEMENT_WORDS;
  const fitting = keySentences(text, words).filter((sentence, rank) => {
    room -= wordsOf(sentence.text).length;
    return rank === 0 || room >= 0;
  });
  return fitting
    .sort((first, second) => first.start - second.start)
    .map((sentence) => sentence.text)
    .join(" ");
}

const LONGEST_REQUEST = 30;
