import { bisect } from "./bisect.js";
import { type Directive, findDirectives } from "./directives.js";
import type { LanguageChange } from "./marked-languages.js";
import { type Mark, Markup, type Reader } from "./markup.js";
import type { Span } from "./span.js";

/** Stands in `Reading.checked` for each character that is not prose. */
export const NOT_PROSE = "\uFFFC";

/** The CR of a CRLF, and what word processors leave inside words: soft hyphens, joiners and direction marks. */
const INVISIBLE = /\r(?=\n)|[\u00AD\u200B\u200E\u200F\u2060\uFEFF]+/g;

/** One block of a document as a person reads it, with the way back to its source. Offsets count from its start. */
export class Reading {
  /** The text without its markup. */
  readonly prose: string;
  /** `prose`, with inline code and maths blanked out. */
  readonly checked: string;
  readonly directives: Directive[];
  readonly languages: LanguageChange[];
  /** The parser state that the next block is read with. */
  readonly state: string;
  /** The fields of each segment in turn. As objects they would take several times the memory of the text. */
  private readonly segments: Int32Array;

  constructor(
    readonly source: string,
    state: string,
    reader: Reader,
  ) {
    const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
    const markup = new Markup();
    this.state = reader(state + text, markup.from(-state.length));
    for (const { index, 0: match } of source.matchAll(INVISIBLE)) markup.hide(index, index + match.length);
    [this.prose, this.checked, this.segments] = applyMarks(text, markup.marks);
    this.languages = markup.languages.sort((a, b) => a.at - b.at);
    this.directives = markup.comments.flatMap((comment) => findDirectives(text, comment));
  }

  /** Where a stretch of `prose`, which must not be empty, is in the source. */
  toSource({ start, end }: Span): Span {
    const first = this.segmentAt(start);
    const last = this.segmentAt(end - 1);
    return {
      start: first.isCopy ? first.start + start - first.proseStart : first.start,
      end: last.isCopy ? last.start + end - last.proseStart : last.end,
    };
  }

  /** The first offset in `prose` that comes from `offset` in the source, or from later. */
  toProse(offset: number): number {
    const count = this.segments.length / SEGMENT_FIELDS;
    const index = bisect(count, (index) => this.segment(index).end > offset);
    if (index === count) return this.prose.length;
    const { start, proseStart, isCopy } = this.segment(index);
    return proseStart + (isCopy ? Math.max(0, offset - start) : 0);
  }

  private segmentAt(proseOffset: number): Segment {
    const count = this.segments.length / SEGMENT_FIELDS;
    return this.segment(bisect(count, (index) => this.segment(index).proseStart > proseOffset) - 1);
  }

  private segment(index: number): Segment {
    const { segments } = this;
    const at = index * SEGMENT_FIELDS;
    return { start: segments[at], end: segments[at + 1], proseStart: segments[at + 2], isCopy: segments[at + 3] === 1 };
  }
}

/** A stretch of the source that gives some prose: a copy of itself, or something else as a whole. */
interface Segment extends Span {
  proseStart: number;
  isCopy: boolean;
}

const SEGMENT_FIELDS = 4;

function applyMarks(text: string, marks: Mark[]): [prose: string, checked: string, segments: Int32Array] {
  const segments: number[] = [];
  const prose: string[] = [];
  const checked: string[] = [];
  let proseStart = 0;
  let position = 0;
  const advance = (end: number, replacement: string | undefined, isProse: boolean): void => {
    const part = replacement ?? text.slice(position, end);
    if (part) {
      segments.push(position, end, proseStart, Number(replacement === undefined));
      prose.push(part);
      checked.push(isProse ? part : NOT_PROSE.repeat(part.length));
    }
    proseStart += part.length;
    position = end;
  };
  // Of marks that start together, one that only inserts goes first, and then the longest.
  const reach = (mark: Mark): number => (mark.start === mark.end ? Number.MAX_SAFE_INTEGER : mark.end);
  for (const mark of marks.sort((a, b) => a.start - b.start || reach(b) - reach(a))) {
    if (mark.start < position && mark.end <= position) continue;
    if (mark.start > position) advance(Math.min(mark.start, text.length), undefined, true);
    advance(Math.min(mark.end, text.length), mark.text, mark.isProse);
  }
  advance(text.length, undefined, true);
  const joined = prose.join("");
  return [joined, marks.every(({ isProse }) => isProse) ? joined : checked.join(""), Int32Array.from(segments)];
}
