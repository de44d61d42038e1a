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
  private readonly pieces: Piece[] = [];

  constructor(source: string, carry: string, reader: Reader) {
    const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
    const markup = new Markup();
    this.carry = reader(carry + text, markup.from(-carry.length));
    for (const { index, 0: match } of source.matchAll(INVISIBLE)) markup.hide(index, index + match.length);
    [this.prose, this.checked] = this.apply(text, markup.marks);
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
    const piece = this.pieces.at(bisect(this.pieces.length, (index) => this.pieces[index].end > offset));
    if (!piece) return this.prose.length;
    return piece.proseStart + (piece.isCopy ? Math.max(0, offset - piece.start) : 0);
  }

  private pieceAt(proseOffset: number): Piece {
    return this.pieces[bisect(this.pieces.length, (index) => this.pieces[index].proseStart > proseOffset) - 1];
  }

  private apply(text: string, marks: Mark[]): [prose: string, checked: string] {
    const prose: string[] = [];
    const checked: string[] = [];
    let proseStart = 0;
    let position = 0;
    const advance = (end: number, replacement: string | undefined, isProse: boolean): void => {
      const part = replacement ?? text.slice(position, end);
      if (part) {
        this.pieces.push({ start: position, end, proseStart, isCopy: replacement === undefined });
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
    return [prose.join(""), checked.join("")];
  }
}

/** A stretch of the source that gives some prose: a copy of itself, or something else as a whole. */
interface Piece extends Span {
  proseStart: number;
  isCopy: boolean;
}
