import type { Mode } from "./candidate.js";
import { asks } from "./mode.js";
import { contentStems, wordsOf } from "./words.js";

/** The sentence that says most of what the whole text keeps coming back to. In a question, it is one that asks. */
export function bestSentence(sentences: string[], mode: Mode): string {
  const stems = sentences.map((sentence) => new Set(contentStems(sentence)));
  const spread = new Map<string, number>();
  for (const stem of stems.flatMap((each) => [...each])) spread.set(stem, (spread.get(stem) ?? 0) + 1);

  const scored = sentences.map((sentence, index) => {
    const weight = [...stems[index]].reduce((sum, stem) => sum + Math.log(1 + (spread.get(stem) ?? 0)), 0);
    const words = wordsOf(sentence).length;
    // "Please help!" asks, but names nothing.
    const isRightKind =
      mode === "question" ? asks(sentence) && stems[index].size >= 2 : !sentence.endsWith("?") && words >= 5;
    return { sentence, isRightKind, score: weight / Math.max(words, USUAL_SENTENCE_WORDS) };
  });
  scored.sort((first, second) => +second.isRightKind - +first.isRightKind || second.score - first.score);
  return scored[0]?.sentence ?? "";
}

/** Up to this length, more content is better. Past it, only denser content is. */
const USUAL_SENTENCE_WORDS = 20;
