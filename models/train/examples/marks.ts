import type { Span } from "../../../server/src/prose/span.js";

/** A text and its labels. */
export interface Marked {
  text: string;
  marks: Mark[];
}

export interface Mark extends Span {
  /** A letter, as docs/training.md lists them. A `!` after it means that a summary must keep the phrase. */
  label: string;
}

/** Reads a text whose labels stand in it, as in `I have [[w|chest pain]].` */
export function readMarks(inline: string): Marked {
  const marks: Mark[] = [];
  let removed = 0;
  const text = inline.replace(/\[\[(\w!?)\|(.*?)\]\](?!\])/gs, (whole, label: string, words: string, at: number) => {
    marks.push({ label, start: at - removed, end: at - removed + words.length });
    removed += whole.length - words.length;
    return words;
  });
  return { text, marks };
}
