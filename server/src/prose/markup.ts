import { isEnglish, type LanguageChange } from "./marked-languages.js";
import type { Span } from "./span.js";

/**
 * A format: it says which parts of one block of a document are not prose.
 *
 * It returns its parser state: markup that reopens whatever is still open at the end of the block, such as a code
 * fence. The next block is read with that state in front of it. So a reader never looks outside its text, and after an
 * edit only the blocks whose text or state changed are read again. Lines always end in "\n", perhaps after a space.
 */
export type Reader = (text: string, markup: Markup) => string;

/** The parser state of a document's first block, by which a reader knows where front matter may stand. */
export const DOCUMENT_START = "\u0002\n\n";

export interface Mark extends Span {
  /** What a person reads in its place; the source itself where this is missing. */
  text?: string;
  /** Whether that is prose, to be spell-checked. */
  isProse: boolean;
}

/** What a reader has found. Marks may come in any order; where two overlap, the one that starts first wins. */
export class Markup {
  constructor(
    readonly marks: Mark[] = [],
    readonly comments: Span[] = [],
    readonly languages: LanguageChange[] = [],
    private readonly offset = 0,
  ) {}

  /** For a reader of the text that starts at `offset`: one format inside another. */
  from(offset: number): Markup {
    return new Markup(this.marks, this.comments, this.languages, this.offset + offset);
  }

  /** Markup that stands for some text, such as an entity or an accent command. */
  replace(start: number, end: number, text: string): void {
    this.marks.push({ start: this.offset + start, end: this.offset + end, text, isProse: true });
  }

  /** Markup that may stand inside a word, such as an emphasis mark. */
  hide(start: number, end: number): void {
    this.replace(start, end, "");
  }

  /** Markup between words, such as a citation. */
  drop(start: number, end: number): void {
    this.replace(start, end, " ");
  }

  /** Markup that no sentence runs across, such as a bullet or a code block. */
  separate(start: number, end = start): void {
    this.replace(start, end, "\n\n");
  }

  /** Part of a sentence that is not prose, such as inline code or maths. Summaries keep it; it is never checked. */
  verbatim(start: number, end: number, text?: string): void {
    this.marks.push({ start: this.offset + start, end: this.offset + end, text, isProse: false });
  }

  /** A comment, with its delimiters. It is no prose, and may hold directives. */
  comment(start: number, end: number): void {
    this.hide(start, end);
    this.allowDirectives(start, end);
  }

  /** Where the markup names the language that follows, or opens or closes a group that may. */
  language(at: number, kind: LanguageChange["kind"], name?: string): void {
    // What the parser state reopens, an earlier block has told already.
    if (this.offset + at < 0) return;
    this.languages.push({ at: this.offset + at, kind, isEnglish: name === undefined ? undefined : isEnglish(name) });
  }

  allowDirectives(start: number, end: number): void {
    this.comments.push({ start: this.offset + start, end: this.offset + end });
  }
}
