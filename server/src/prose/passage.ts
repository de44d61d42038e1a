import { bisect } from "./bisect.js";
import type { Block, ProseDocument } from "./document.js";
import type { Span } from "./span.js";

/** The prose of the blocks that overlap a span, as one text, with the way to and from the document's offsets. */
export class Passage {
  private readonly blocks: Block[];
  private readonly proseStarts = [0];
  private readonly joined: { prose?: string; checked?: string } = {};

  constructor(document: ProseDocument, span?: Span) {
    this.blocks = document.blocksIn(span);
    for (const { reading } of this.blocks) this.proseStarts.push(this.proseStarts.at(-1)! + reading.prose.length);
  }

  get prose(): string {
    return (this.joined.prose ??= this.blocks.map(({ reading }) => reading.prose).join(""));
  }

  /** `prose`, with inline code and maths blanked out. */
  get checked(): string {
    return (this.joined.checked ??= this.blocks.map(({ reading }) => reading.checked).join(""));
  }

  /** A stretch of `prose`, without the cost of joining all the blocks. */
  slice({ start, end }: Span): string {
    let text = "";
    for (let index = this.blockAt(start); index < this.blocks.length && this.proseStarts[index] < end; index++) {
      const offset = this.proseStarts[index];
      text += this.blocks[index].reading.prose.slice(Math.max(0, start - offset), end - offset);
    }
    return text;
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

  private blockAt(proseOffset: number): number {
    return bisect(this.blocks.length, (index) => this.proseStarts[index] > proseOffset) - 1;
  }

  private characterAt(proseOffset: number): Span {
    const index = this.blockAt(proseOffset);
    const block = this.blocks[index];
    const offset = proseOffset - this.proseStarts[index];
    const { start, end } = block.reading.toSource({ start: offset, end: offset + 1 });
    return { start: block.start + start, end: block.start + end };
  }
}
