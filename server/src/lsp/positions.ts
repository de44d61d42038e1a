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
