import type { Span } from "../assistant.js";
import type { Edit } from "./remembered-selection.js";

/**
 * A selection that is followed word by word through the edits that its editor reports. Likeness is no guide to where
 * it went, since the text around it may be other patients' messages, and much the same. The extension shares it with
 * the server, so that every editor places a summary by the same rules.
 */
export class FollowedSelection {
  private constructor(
    private readonly selected: Word[],
    private readonly wasUnique: boolean,
    /** The words that no edit has touched, where they now stand. */
    private readonly untouched: Word[],
  ) {}

  static of(text: string, { start, end }: Span): FollowedSelection {
    const words = [...text.slice(start, end).matchAll(/\S+/g)].map(({ 0: word, index }) => {
      return { text: word, origin: start + index, start: start + index };
    });
    const [, second] = copiesOf(words, text);
    return new FollowedSelection(words, !second, words);
  }

  after({ start, end, length }: Change): FollowedSelection {
    const untouched = this.untouched.flatMap((word) => {
      if (endOf(word) <= start) return word;
      return word.start >= end ? { ...word, start: word.start + length - (end - start) } : [];
    });
    return new FollowedSelection(this.selected, this.wasUnique, untouched);
  }

  /** Nothing, where the selected text has been edited or can no longer be told from a copy of it. */
  replacement(text: string, result: string): Edit | undefined {
    const words = this.findWhole(text);
    return words && { start: words[0].start, end: endOf(words.at(-1)!), text: withLineEndsOf(text, result) };
  }

  /** Adds paragraphs below the selection's last line. Nothing, where what stands there may be another text by now. */
  insertion(text: string, paragraphs: string): Edit | undefined {
    const last = (this.findWhole(text) ?? (this.isRecognizable(text) ? this.untouched : [])).at(-1);
    if (!last) return undefined;
    const lineEnd = endOf(last) + text.slice(endOf(last)).search(/\r?\n|$/);
    const gapAfter = /^\r?\n[^\r\n]/.test(text.slice(lineEnd, lineEnd + 3)) ? "\n" : "";
    return { start: lineEnd, end: lineEnd, text: withLineEndsOf(text, `\n\n${paragraphs}${gapAfter}`) };
  }

  /** Where what is left of a part now stands. The part's offsets are into the text as it was when it was selected. */
  placeOf(text: string, { start, end }: Span): Span | undefined {
    const words = (this.findWhole(text) ?? this.untouched).filter(
      (word) => word.origin < end && word.origin + word.text.length > start,
    );
    const [first, last] = [words[0], words.at(-1)];
    if (!last) return undefined;
    return {
      start: first.start + Math.max(0, start - first.origin),
      end: last.start + Math.min(last.text.length, end - last.origin),
    };
  }

  /** All of its words in a row: where they were followed to, or, as after a cut and a paste, in their only place. */
  private findWhole(text: string): Word[] | undefined {
    const [anchor] = this.untouched;
    if (anchor) {
      const index = this.selected.findIndex(({ origin }) => origin === anchor.origin);
      // The words before it may have come back, by an undo, and with other spaces between them.
      const reach = 2 * (anchor.origin - this.selected[0].origin);
      for (const copy of copiesOf(this.selected, text, anchor.start - reach)) {
        if (copy[index].start === anchor.start) return copy;
        if (copy[index].start > anchor.start) break;
      }
    }
    if (!this.wasUnique || this.isRecognizable(text)) return undefined;
    const [only, second] = copiesOf(this.selected, text);
    return second ? undefined : only;
  }

  /** Most of it is there, and no whole line of something else has come between its words. */
  private isRecognizable(text: string): boolean {
    const gaps = this.untouched.slice(1).map((word, index) => text.slice(endOf(this.untouched[index]), word.start));
    const holdsLine = (gap: string): boolean => /\S/.test(gap.split("\n").slice(1, -1).join(""));
    return 2 * this.untouched.length > this.selected.length && !gaps.some(holdsLine);
  }
}

/** The stretch that an edit replaced, and the length of what it put there. */
export interface Change extends Span {
  length: number;
}

interface Word {
  text: string;
  /** Its offset when it was selected. */
  origin: number;
  start: number;
}

function endOf({ start, text }: Word): number {
  return start + text.length;
}

/** Each place where the words stand in a row, however they are wrapped. */
function* copiesOf(words: Word[], text: string, from = 0): Generator<Word[]> {
  if (words.length === 0) return;
  const space = /\s*/y;
  for (let start = text.indexOf(words[0].text, from); start >= 0; start = text.indexOf(words[0].text, start + 1)) {
    const copy = [{ ...words[0], start }];
    while (copy.length < words.length) {
      const [word, end] = [words[copy.length], endOf(copy.at(-1)!)];
      space.lastIndex = end;
      space.test(text);
      if (space.lastIndex === end || !text.startsWith(word.text, space.lastIndex)) break;
      copy.push({ ...word, start: space.lastIndex });
    }
    if (copy.length === words.length) yield copy;
  }
}

function withLineEndsOf(text: string, added: string): string {
  return added.replace(/\r?\n/g, /\r?\n/.exec(text)?.[0] ?? "\n");
}
