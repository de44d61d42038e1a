import type { Span } from "../prose/span.js";
import type { Family } from "./families.js";
import type { Advice, Related, Severity } from "./rule.js";

/** All that a front end shows. Its replacements keep the markup inside the span. */
export interface Finding extends BriefFinding, Advice {}

/** Enough for a squiggle. Offsets are UTF-16, into the document. */
export interface BriefFinding extends Span {
  rule: string;
  kind: Family;
  /** The text of the span, as typed. */
  word: string;
  message: string;
  severity: Severity;
  related?: Related[];
}

export function inOrder(first: Span, second: Span): number {
  return first.start - second.start || first.end - second.end;
}
