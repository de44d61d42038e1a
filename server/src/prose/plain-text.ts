import type { ProseDocument } from "./document.js";
import { Passage } from "./passage.js";
import type { Span } from "./span.js";

/** What a person reads in `span`, or in the whole document: no markup, and a blank line between paragraphs. */
export function plainText(document: ProseDocument, span: Span = { start: 0, end: document.text.length }): string {
  const passage = new Passage(document, span);
  const { start, end } = passage.toProse(span);
  return tidy(passage.prose.slice(start, end)).trim();
}

/** Closes the gaps that markup leaves. The space in "take .5 mg" stays. */
export function tidy(prose: string): string {
  return prose
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/ (?=[.,;](?:\s|$))/g, "");
}
