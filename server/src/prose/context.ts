import type { ProseDocument } from "./document.js";
import { Passage } from "./passage.js";
import { splitSentences } from "./sentences.js";
import type { Span } from "./span.js";

export interface Sentence {
  /** On one line and without markup. Spaces stand where code, maths or a disabled region did. */
  text: string;
  /** Where a stretch of `text` is in the document. */
  toDocument(span: Span): Span;
}

/** The sentences that a pass over the whole document may look at. */
export function sentencesOf(document: ProseDocument, exemptions = document.exemptions()): Sentence[] {
  const passage = new Passage(document);
  return splitSentences(passage.prose).flatMap((sentence) => {
    let text = "";
    let position = sentence.start;
    for (const region of exemptions.disabledIn(passage.toDocument(sentence))) {
      const { start, end } = passage.toProse(region);
      text += passage.checked.slice(position, start);
      position = Math.min(end, sentence.end);
      text = text.padEnd(position - sentence.start);
    }
    text = (text + passage.checked.slice(position, sentence.end)).replace(/[\n\uFFFC]/g, " ");
    if (!/\p{L}/u.test(text)) return [];
    const offset = sentence.start + text.length - text.trimStart().length;
    return {
      text: text.trim(),
      toDocument: ({ start, end }: Span) => passage.toDocument({ start: offset + start, end: offset + end }),
    };
  });
}
