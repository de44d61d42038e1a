import type { Span } from "../../prose/span.js";

/** Takes in the bracket that closes one within the span, so that `31 of 120 (35.8%)` is shown whole. */
export function withClosingBracket<Found extends Span>(text: string, found: Found): Found {
  const isOpen = /[([][^)\]]*$/.test(text.slice(found.start, found.end));
  return isOpen && /[)\]]/.test(text[found.end] ?? "") ? { ...found, end: found.end + 1 } : found;
}
