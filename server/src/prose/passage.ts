import { bisect } from "./bisect.js";
import type { Block, ProseDocument } from "./document.js";
import type { Span } from "./span.js";

/** The prose of the blocks that overlap a span, as one text, with the way to and from the document's offsets. */
export class Passage {
  readonly prose: string;
  /** `prose`, with inline code and maths blanked out. */
  readonly checked: string;
  private readonly blocks: Block[];
  private readonly proseStarts = [0];

  constructor(document: ProseDocument, span?: Span) {
    this.blocks = document.blocksIn(span);
    for (const { reading } of this.blocks) this.proseStarts.push(this.proseStarts.at(-1)! + reading.prose.length);
    this.prose = this.blocks.map(({ reading }) => reading.prose).join("");
    this.checked = this.blocks.map(({ reading }) => reading.checked).join("");
  }

  /** Where a stretch of `prose`, which must not be empty, is in the document. */
  toDocument({ start, end }: Span): Span {
    return { start: this.characterAt(start).start, end: this.characterAt(end - 1).end };
  }

  /** The prose that comes from a stretch of the document. */
  toProse({ start, end }: Span): Span {
    return { start: this.offsetInProse(start), end: this.offsetInProse(end) };
  }

  private offsetInProse(offset: number): number {
    const index = bisect(this.blocks.length, (index) => this.blocks[index].end > offset);
    const block = this.blocks.at(index);
    return this.proseStarts[index] + (block ? block.reading.toProse(offset - block.start) : 0);
  }

  private characterAt(proseOffset: number): Span {
    const index = bisect(this.blocks.length, (index) => this.proseStarts[index] > proseOffset) - 1;
    const block = this.blocks[index];
    const offset = proseOffset - this.proseStarts[index];
    const { start, end } = block.reading.toSource({ start: offset, end: offset + 1 });
    return { start: block.start + start, end: block.start + end };
  }
}
