import type { Span } from "../prose/span.js";

/** The rest of the sentence on either side of a span, up to a fixed reach, so that asking costs the same in any text. */
export function clauseAround(text: string, { start, end }: Span): Clause {
  const earlier = text.slice(Math.max(0, start - REACH), start + 1).split(BOUNDARY);
  return { before: earlier.at(-1)!.slice(0, -1), after: text.slice(end, end + REACH).split(BOUNDARY, 1)[0] };
}

export interface Clause {
  before: string;
  after: string;
}

export function spanOf({ index, 0: matched }: RegExpExecArray): Span {
  return { start: index, end: index + matched.length };
}

const REACH = 120;

/** A line end inside a wrapped sentence is none. */
const BOUNDARY = /[.!?]\s+(?=[A-Z][a-z ])|\n(?=[ \t]*(?:[\n•*A-Z-]|\d+[.)] ))/;
