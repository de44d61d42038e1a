import type { ProseDocument } from "./document.js";
import { Passage } from "./passage.js";
import type { Span } from "./span.js";

/** What a person reads in `span`, or in the whole document: no markup, and a blank line between paragraphs. */
export function plainText(document: ProseDocument, span: Span = { start: 0, end: document.text.length }): string {
  const passage = new Passage(document, span);
  const { start, end } = passage.toProse(span);
  return tidy(passage.prose.slice(start, end)).trim();
}

/** Where a stretch of `plainText(document, span)`, which neither starts nor ends with a space, is in the document. */
export function locatePlainText(document: ProseDocument, span: Span): (inPlain: Span) => Span {
  const passage = new Passage(document, span);
  const { start, end } = passage.toProse(span);
  const prose = passage.prose.slice(start, end);
  // Tidying changes nothing but spaces, so the other characters of the two texts match one for one.
  const inProse = [...prose.matchAll(/\S/g)].map(({ index }) => start + index);
  const plain = tidy(prose).trim();
  const placeOf = (offset: number): number => inProse[plain.slice(0, offset).replace(/\s/g, "").length];
  return (inPlain) => passage.toDocument({ start: placeOf(inPlain.start), end: placeOf(inPlain.end - 1) + 1 });
}

/** Closes the gaps that markup leaves. The space in "take .5 mg" stays. */
export function tidy(prose: string): string {
  return prose
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/ (?=[.,;](?:\s|$))/g, "");
}
