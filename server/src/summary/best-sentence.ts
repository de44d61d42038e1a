import type { Mode } from "./candidate.js";
import { centralityIn } from "./centrality.js";
import { asks } from "./mode.js";
import { flawOfForm } from "./well-formed.js";
import { contentStems } from "./words.js";

/** A text's most central sentence. In a question it is one that asks, and in prose one that states. */
export function bestSentence(sentences: string[], mode: Mode): string {
  const centralityOf = centralityIn(sentences);
  const scored = sentences.map((sentence) => {
    const content = contentStems(sentence).length;
    // "Please help!" asks, but names nothing.
    const isRightKind = mode === "question" ? asks(sentence) && content > 2 : !flawOfForm(sentence, mode);
    return { sentence, kind: Number(isRightKind), centrality: centralityOf(sentence), content };
  });
  scored.sort((a, b) => b.kind - a.kind || b.centrality - a.centrality || b.content - a.content);
  return scored[0]?.sentence ?? "";
}
