/** A stretch of text, in UTF-16 offsets. `end` is the first offset past it. */
export interface Span {
  start: number;
  end: number;
}

/** A cursor at either end of a word counts as being on it. */
export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** Spans that only meet do not overlap. */
export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
