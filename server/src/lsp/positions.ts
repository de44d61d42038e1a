import type { Range, TextEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../assistant.js";

export function toRange(text: TextDocument, { start, end }: Span): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}

/** Some editors send a selection that was made backwards as it was made. */
export function toSpan(text: TextDocument, range: Range): Span {
  const [first, second] = [text.offsetAt(range.start), text.offsetAt(range.end)];
  return { start: Math.min(first, second), end: Math.max(first, second) };
}

export function toTextEdit(text: TextDocument, edit: Span & { text: string }): TextEdit {
  return { range: toRange(text, edit), newText: edit.text };
}

/** A cursor at either end of a word counts as being on it. */
export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** The spans that an edit did not touch, where they lie after it. */
export function carryOver<T extends Span>(spans: T[], before: string, after: string): T[] {
  if (spans.length === 0) return spans;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const edited = { start: head, end: before.length - tail };
  const shift = after.length - before.length;
  return spans
    .filter((span) => before === after || !touches(span, edited))
    .map((span) => (span.end <= head ? span : { ...span, start: span.start + shift, end: span.end + shift }));
}
