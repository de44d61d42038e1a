import type { Mode } from "./candidate.js";
import { excerptOf } from "./prose/excerpt.js";
import { clausesOf } from "./salience/clauses.js";
import { type TaggedWord, textOf } from "./salience/tagger.js";
import { collapseSpace } from "./words.js";

/** The text's own words in a summary's place: a question's main request, or as many key sentences of prose as fit. */
export function extract(text: string, words: TaggedWord[], mode: Mode): string | undefined {
  if (mode === "prose") return excerptOf(text, words);
  const requestIn = (clause: TaggedWord[]): number => clause.reduce((sum, { scores }) => sum + scores.request, 0);
  const [best] = clausesOf(words, LONGEST_REQUEST).sort((first, second) => requestIn(second) - requestIn(first));
  return requestIn(best) >= 1 ? collapseSpace(textOf(text, best)) : undefined;
}

const LONGEST_REQUEST = 30;
