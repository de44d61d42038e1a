import { visit } from "jsonc-parser";
import { UserError } from "../../user-error.js";
import { endOfBlock } from "../block-cuts.js";
import { DOCUMENT_START, Markup } from "../markup.js";
import type { Span } from "../span.js";
import { readMarkdown } from "./markdown.js";

/** A Jupyter notebook as it is saved. Its Markdown cells are prose, and offsets point into the JSON. */
export function readNotebook(text: string, markup: Markup): string {
  let position = 0;
  for (const strings of markdownSources(text)) {
    markup.separate(position, strings[0].start);
    readCell(text, strings, markup);
    position = strings.at(-1)!.end;
  }
  markup.separate(position, text.length);
  return "";
}

/** For each Markdown cell, the insides of the JSON strings that make up its source. */
function markdownSources(text: string): Span[][] {
  const json = text.replace(DOCUMENT_START, " ".repeat(DOCUMENT_START.length));
  const sources = new Map<unknown, Span[]>();
  try {
    const { cells } = JSON.parse(json) ?? {};
    if (!Array.isArray(cells)) throw new Error("it has no list of cells.");
    visit(json, {
      onLiteralValue(value, offset, length, _line, _column, pathOf) {
        const [root, cell, key] = pathOf();
        if (root !== "cells" || key !== "source" || typeof value !== "string") return;
        if (cells[cell as number]?.cell_type !== "markdown") return;
        if (!sources.has(cell)) sources.set(cell, []);
        sources.get(cell)!.push({ start: offset + 1, end: offset + length - 1 });
      },
    });
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not valid JSON." : (error as Error).message;
    throw new UserError(
      `This is not a Jupyter notebook: ${error instanceof RangeError ? "it nests too deeply." : cause}`,
    );
  }
  return [...sources.values()];
}

function readCell(text: string, strings: Span[], markup: Markup): void {
  // Where each character of the cell starts in the file, and then where the last one ends.
  const offsets: number[] = [];
  const parts: string[] = [];
  for (const [index, { start, end }] of strings.entries()) {
    if (index > 0) markup.hide(strings[index - 1].end, start);
    for (const { index: at, 0: part } of text.slice(start, end).matchAll(/\\u.{4}|\\.|[^\\]+/g)) {
      const isEscape = part.startsWith("\\");
      const decoded: string = isEscape ? JSON.parse(`"${part}"`) : part;
      if (isEscape) markup.replace(start + at, start + at + part.length, decoded === "\r" ? "" : decoded);
      for (let character = 0; character < decoded.length; character++) offsets.push(start + at + character);
      parts.push(decoded);
    }
  }
  offsets.push(strings.at(-1)!.end);

  const source = parts.join("").replaceAll("\r\n", " \n");
  for (let start = 0, end = 0, state = DOCUMENT_START; start < source.length; start = end) {
    end = endOfBlock(source, start);
    const found = new Markup();
    state = readMarkdown(state + source.slice(start, end), found.from(start - state.length));
    const inFile = (offset: number): number => offsets[Math.min(Math.max(offset, start), end)];
    for (const mark of found.marks.filter((mark) => mark.end > start)) {
      const text = mark.text ?? source.slice(mark.start, mark.end);
      if (mark.isProse) markup.replace(inFile(mark.start), inFile(mark.end), text);
      else markup.verbatim(inFile(mark.start), inFile(mark.end), text);
    }
    for (const comment of found.comments) markup.allowDirectives(inFile(comment.start), inFile(comment.end));
  }
}
