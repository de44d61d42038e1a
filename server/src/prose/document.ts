import { TooLargeError } from "../user-error.js";
import { endOfBlock, LONGEST_BLOCK } from "./block-cuts.js";
import { changedSpan } from "./changed-span.js";
import { type Directive, Exemptions, Lines, OTHER_LANGUAGE } from "./directives.js";
import { type Format, formatOf } from "./languages.js";
import { spansInOtherLanguages } from "./marked-languages.js";
import { DOCUMENT_START } from "./markup.js";
import { Reading } from "./reading.js";
import type { Span } from "./span.js";

export const MAX_DOCUMENT_BYTES = 20 * 1024 * 1024;

/** A text in some format, read block by block as it is needed. An unknown format is read as plain text. */
export class ProseDocument {
  private current = "";
  private readonly format: Format;
  /** The blocks from the start of the text, as far as they have been asked for. */
  private blocks: Block[] = [];
  /** Blocks that the edits since their reading did not touch, last first. */
  private spare: Block[] = [];
  /** Blocks between the first and the last of several edits, by their source. Most of them will be met again. */
  private readonly between = new Map<string, Block>();
  private directives?: { found: Directive[]; lines: Lines };

  constructor(
    text: string,
    readonly languageId: string,
  ) {
    this.format = formatOf(languageId);
    this.update(text);
  }

  get text(): string {
    return this.current;
  }

  /** Takes the text after any number of edits. Only the blocks that they touched are read again. */
  update(text: string): void {
    refuseIfTooLarge(text);
    const old = this.current;
    if (text === old) return;
    const changed = changedSpan(old, text);
    const shift = text.length - old.length;
    const known = this.format.isReadWhole ? [] : this.spare.concat(this.blocks.reverse());
    this.between.clear();
    this.spare = known.flatMap((block) => {
      if (block.start > changed.start && block.end < changed.end) this.between.set(block.reading.source, block);
      if (block.start >= changed.end) return { ...block, start: block.start + shift, end: block.end + shift };
      if (block.end > changed.start) return [];
      const lookedAt = Math.max(block.end, block.start + LONGEST_BLOCK) + CUT_LOOKAHEAD;
      return lookedAt < changed.start ? block : { ...block, mayMoveEnd: true };
    });
    this.blocks = [];
    this.directives = undefined;
    this.current = text;
  }

  /** The block of that number, or undefined past the last one. */
  block(index: number): Block | undefined {
    while (this.blocks.length <= index) {
      const last = this.blocks.at(-1);
      const start = last?.end ?? (this.current.startsWith("\uFEFF") ? 1 : 0);
      if (start >= this.current.length) return undefined;
      this.blocks.push(this.readBlock(start, last?.reading.state ?? DOCUMENT_START));
    }
    return this.blocks[index];
  }

  /** The blocks that overlap `span`. */
  blocksIn(span: Span = { start: 0, end: this.current.length }): Block[] {
    const found: Block[] = [];
    for (let index = 0, block; (block = this.block(index)) && block.start < span.end; index++) {
      if (block.end > span.start) found.push(block);
    }
    return found;
  }

  /** What the directives exempt, or those of them that `holds` picks. */
  exemptions(holds: (directive: Directive) => boolean = () => true): Exemptions {
    this.directives ??= {
      found: this.blocksIn()
        .flatMap(({ start, reading }) =>
          reading.directives.map((found) => ({ ...found, start: start + found.start, end: start + found.end })),
        )
        .concat(this.otherLanguages()),
      lines: new Lines(this.current, this.format.lineEnd ?? /\r\n?|\n/),
    };
    return new Exemptions(this.directives.found.filter(holds), this.directives.lines);
  }

  private otherLanguages(): Directive[] {
    const changes = this.blocksIn().flatMap(({ start, reading }) =>
      reading.languages.map((change) => ({ ...change, at: start + change.at })),
    );
    const spans = spansInOtherLanguages(changes, this.current.length);
    return spans.map((span) => ({ ...span, name: OTHER_LANGUAGE, words: [], names: [], isOurs: false }));
  }

  private readBlock(start: number, state: string): Block {
    while (this.spare.length > 0 && this.spare.at(-1)!.start < start) this.spare.pop();
    const next = this.spare.at(-1);
    if (next?.start === start && next.state === state && !next.mayMoveEnd) return this.spare.pop()!;
    const end = this.format.isReadWhole ? this.current.length : endOfBlock(this.current, start);
    const source = this.current.slice(start, end);
    // This also serves a text that repeats itself, where the cuts may never fall back into step but the blocks recur.
    const isSame = next?.state === state && source === this.current.slice(next.start, next.end);
    const moved = this.between.get(source);
    if (moved?.state === state && this.between.delete(source)) return { start, end, state, reading: moved.reading };
    // The source is copied, since a slice would keep this whole version of the text alive as long as the block lives.
    const reading = isSame ? next.reading : new Reading(structuredClone(source), state, this.format.read);
    return { start, end, state, reading };
  }
}

export interface Block extends Readonly<Span> {
  /** The parser state: what the block before left open. */
  readonly state: string;
  /** The same object for as long as the block is unchanged, so that work on it can be cached. */
  readonly reading: Reading;
  /** Its text is untouched, but an edit soon after it may have made another place the best one to cut. */
  readonly mayMoveEnd?: boolean;
}

/** More than `endOfBlock` ever looks past a block or its window. */
const CUT_LOOKAHEAD = 16;

function refuseIfTooLarge(text: string): void {
  // UTF-8 spends at most three bytes on a UTF-16 unit, so most texts need no counting.
  if (text.length * 3 <= MAX_DOCUMENT_BYTES || Buffer.byteLength(text) <= MAX_DOCUMENT_BYTES) return;
  throw new TooLargeError(
    "The document is larger than 20 MB, the most that Ossicle checks. Split it into smaller files.",
  );
}
