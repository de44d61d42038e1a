/** A stretch of text, in UTF-16 offsets. `end` is the first offset past it. */
export interface Span {
  start: number;
  end: number;
}
