import type { Markup } from "../markup.js";
import { readPlainText } from "./plain.js";

export const WORD_LANGUAGE = "docx";

/** What word/marked-text.ts puts around all that is not prose. XML cannot hold these, so no document has them. */
export const MARKERS = {
  verbatim: "\x01",
  citation: "\x03",
  superscript: "\x04",
  equation: "\x05",
  heading: "\x07",
  end: "\x06",
};

/** The text of a Word document, a paragraph to a line. */
export function readWordText(text: string, markup: Markup): string {
  readPlainText(text, markup);
  for (const { index } of text.matchAll(/\n/g)) markup.separate(index, index + 1);
  for (const { index } of text.matchAll(/\v/g)) markup.replace(index, index + 1, "\n");
  let state = "";
  for (const { index: start, 0: marked, 1: marker, 2: content, 3: closing } of text.matchAll(MARKED)) {
    const end = start + marked.length;
    const before = text.slice(Math.max(0, start - LONGEST_WORD), start);
    if (marker === MARKERS.citation) {
      markup.verbatim(start, end, " ");
    } else if (marker === MARKERS.heading) {
      markup.hide(start, end);
    } else if (marker === MARKERS.equation) {
      markup.verbatim(start, end, "[equation]");
    } else if (marker === MARKERS.superscript) {
      const isCitation = REFERENCE_NUMBERS.test(content) && BEFORE_CITATION.test(before);
      markup.verbatim(start, end, isCitation ? " " : raised(content));
    } else {
      // The rest of a word such as "Cmax" cannot be judged alone.
      const head = /^\S/.test(content) ? /\p{L}*$/u.exec(before)![0].length : 0;
      const tail = /\S$/.test(content) ? /^\p{L}*/u.exec(text.slice(end, end + LONGEST_WORD))![0].length : 0;
      if (head > 0) markup.verbatim(start - head, start);
      markup.hide(start, start + 1);
      markup.verbatim(start + 1, end - closing.length);
      if (closing) markup.hide(end - 1, end);
      if (tail > 0) markup.verbatim(end, end + tail);
    }
    if (!closing) state = marker;
  }
  return state;
}

export function withoutMarkers(text: string): string {
  return text.replace(ANY_MARKER, "");
}

const ANY_MARKER = new RegExp(`[${Object.values(MARKERS).join("")}]`, "g");
const MARKED = new RegExp(`(${ANY_MARKER.source})([^${MARKERS.end}]*)(${MARKERS.end}?)`, "g");
const LONGEST_WORD = 48;

const REFERENCE_NUMBERS = /^[[(]?\d[\d\s,\-–\u2011]*[\])]?\s*$/;
/** A stop or a word. An exponent follows a number, a symbol or a unit, as in m², and must not be lost. */
const BEFORE_CITATION = /(?:[.,;:]|\p{L}{4}| )$/u;

/** So that a count of 10⁹ is never read as 109. */
function raised(text: string): string {
  return text.replace(/[\d+\-−–]/g, (character) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻"["0123456789+-−–".indexOf(character)]);
}
