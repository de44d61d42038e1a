import { bisect } from "./bisect.js";
import { type Directive, findDirectives } from "./directives.js";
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
  /** What the next block is read with. */
  readonly carry: string;
  /** The fields of each piece in turn. As objects they would take several times the memory of the text. */
  private readonly pieces: Int32Array;

  constructor(
    readonly source: string,
    carry: string,
    reader: Reader,
  ) {
    const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
    const markup = new Markup();
    this.carry = reader(carry + text, markup.from(-carry.length));
    for (const { index, 0: match } of source.matchAll(INVISIBLE)) markup.hide(index, index + match.length);
    [this.prose, this.checked, this.pieces] = applyMarks(text, markup.marks);
    this.directives = markup.comments.flatMap((comment) => findDirectives(text, comment));
  }

  /** Where a stretch of `prose`, which must not be empty, is in the source. */
  toSource({ start, end }: Span): Span {
    const first = this.pieceAt(start);
    const last = this.pieceAt(end - 1);
    return {
      start: first.isCopy ? first.start + start - first.proseStart : first.start,
      end: last.isCopy ? last.start + end - last.proseStart : last.end,
    };
  }

  /** The first offset in `prose` that comes from `offset` in the source, or from later. */
  toProse(offset: number): number {
    const count = this.pieces.length / PIECE_FIELDS;
    const index = bisect(count, (index) => this.piece(index).end > offset);
    if (index === count) return this.prose.length;
    const { start, proseStart, isCopy } = this.piece(index);
    return proseStart + (isCopy ? Math.max(0, offset - start) : 0);
  }

  private pieceAt(proseOffset: number): Piece {
    const count = this.pieces.length / PIECE_FIELDS;
    return this.piece(bisect(count, (index) => this.piece(index).proseStart > proseOffset) - 1);
  }

  private piece(index: number): Piece {
    const { pieces } = this;
    const at = index * PIECE_FIELDS;
    return { start: pieces[at], end: pieces[at + 1], proseStart: pieces[at + 2], isCopy: pieces[at + 3] === 1 };
  }
}

/** A stretch of the source that gives some prose: a copy of itself, or something else as a whole. */
interface Piece extends Span {
  proseStart: number;
  isCopy: boolean;
}

const PIECE_FIELDS = 4;

function applyMarks(text: string, marks: Mark[]): [prose: string, checked: string, pieces: Int32Array] {
  const pieces: number[] = [];
  const prose: string[] = [];
  const checked: string[] = [];
  let proseStart = 0;
  let position = 0;
  const advance = (end: number, replacement: string | undefined, isProse: boolean): void => {
    const part = replacement ?? text.slice(position, end);
    if (part) {
      pieces.push(position, end, proseStart, Number(replacement === undefined));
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
  return [joined, marks.every(({ isProse }) => isProse) ? joined : checked.join(""), Int32Array.from(pieces)];
}
