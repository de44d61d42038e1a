import { bisect } from "./bisect.js";
import type { Span } from "./span.js";
import { wordKey } from "./word-key.js";

export interface Directive extends Span {
  name: string;
  /** What `ignore` names. */
  words: string[];
  /** What follows `disable` or `enable`, where that could be a list of rules. */
  names: string[];
  /** False for cspell's. */
  isOurs: boolean;
}

/** The name of the directive that stands for a passage which the markup gives another language. */
export const OTHER_LANGUAGE = "other-language";

/** What a document's directives exempt from checking. */
export class Exemptions {
  private readonly disabled: Span[] = [];
  private readonly ignored = new Set<string>();

  constructor(directives: Directive[], lines: Lines) {
    const spans: Span[] = [];
    let region: Span | undefined;
    for (const { name, words, start, end } of directives) {
      for (const word of words) this.ignored.add(wordKey(word));
      if (name === "disable-line") spans.push(lines.span(lines.indexAt(start)));
      else if (name === "disable-next-line" || name === "disable-next") spans.push(lines.span(lines.indexAt(end) + 1));
      else if (name === OTHER_LANGUAGE) spans.push({ start, end });
      else if (name === "disable" && !region) spans.push((region = { start, end: lines.text.length }));
      else if (name === "enable" && region) [region.end, region] = [end, undefined];
    }
    for (const span of spans.sort((a, b) => a.start - b.start)) {
      const last = this.disabled.at(-1);
      if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
      else this.disabled.push(span);
    }
  }

  /** The disabled regions that overlap `span`. */
  disabledIn({ start, end }: Span): Span[] {
    const { disabled } = this;
    const first = bisect(disabled.length, (index) => disabled[index].end > start);
    const last = bisect(disabled.length, (index) => disabled[index].start >= end);
    return disabled.slice(first, last);
  }

  /** Whether `word`, which stands at `span`, is in a disabled region or is named by `ignore`. */
  covers(span: Span, word: string): boolean {
    if (this.disabled.length > 0 && this.disabledIn(span).length > 0) return true;
    return this.ignored.size > 0 && word.split(" ").some((part) => this.ignored.has(wordKey(part)));
  }
}

const DIRECTIVE = new RegExp(
  String.raw`\b(?:ossicle|cspell|spell-?checker): ?(?:` +
    String.raw`(disable-next-line|disable-next|disable-line|disable|enable)(?!\w|-\w)|` +
    String.raw`(?:ignore(?:-?words?)?|words?)(?!\w|-\w)((?:(?!-->|\*/|\\n|\b(?:ossicle|cspell):).)*))`,
  "gi",
);
/** Up to the end of the line, of the comment or of a notebook's string, or to the `--` before a reason. */
const NAMES = /[ \t]([a-z][\w/, \t-]{0,400}?)(?=$|\n|-->| -- |\*\/|\\n|")/y;
const WORD = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu;

/** The directives in one comment. cspell's are read too, under each of the names that cspell gives them. */
export function findDirectives(text: string, comment: Span): Directive[] {
  const from = Math.max(0, comment.start);
  return Array.from(text.slice(from, Math.max(0, comment.end)).matchAll(DIRECTIVE), (match) => {
    const start = from + match.index;
    const end = (NAMES.lastIndex = start + match[0].length);
    return {
      start,
      end,
      name: match[1]?.toLowerCase() ?? "ignore",
      words: match[2]?.match(WORD) ?? [],
      names: NAMES.exec(text)?.[1].match(/[^\s,]+/g) ?? [],
      isOurs: /^ossicle/i.test(match[0]),
    };
  });
}

/** A text's lines, found no further than they are asked for, since most documents have no line directive. */
export class Lines {
  private readonly starts = [0];
  private readonly lineEnd: RegExp;

  constructor(
    readonly text: string,
    lineEnd: RegExp,
  ) {
    this.lineEnd = new RegExp(lineEnd, "g");
  }

  indexAt(offset: number): number {
    while (this.starts.at(-1)! <= offset) this.findNext();
    return bisect(this.starts.length, (index) => this.starts[index] > offset) - 1;
  }

  span(index: number): Span {
    while (this.starts.length <= index + 1) this.findNext();
    return { start: this.starts[index], end: this.starts[index + 1] };
  }

  private findNext(): void {
    const from = this.starts.at(-1)!;
    this.lineEnd.lastIndex = from;
    this.starts.push(this.lineEnd.test(this.text) ? this.lineEnd.lastIndex : Math.max(from, this.text.length) + 1);
  }
}
