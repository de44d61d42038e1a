import type { ProseDocument } from "./document.js";
import { Passage } from "./passage.js";
import type { Span } from "./span.js";

/**
 * What to write over `span` so that it reads as `replacement`. Markup inside the word stays, and so does the way in
 * which its unchanged letters were typed: `**hyper**tention` keeps its stars, and `Sj&ouml;gran` its entity.
 */
export function keepMarkup(document: ProseDocument, span: Span, replacement: string): string {
  const passage = new Passage(document, span);
  const { start, end } = passage.toProse(span);
  const word = passage.prose.slice(start, end);
  if (word === document.text.slice(span.start, span.end)) return replacement;

  const shorter = Math.min(word.length, replacement.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && word[head] === replacement[head]) head++;
  while (head + tail < shorter && word.at(-1 - tail) === replacement.at(-1 - tail)) tail++;

  // Each changed letter gives way to one new letter, and the last of them to all that are left. A space just goes.
  let rest = replacement.slice(head, replacement.length - tail);
  let position = head > 0 ? passage.toDocument({ start, end: start + head }).end : span.start;
  let result = document.text.slice(span.start, position);
  let joinsLines = false;
  for (let offset = start + head; offset < end - tail; offset++) {
    const letter = passage.toDocument({ start: offset, end: offset + 1 });
    const taken = passage.prose[offset] === " " && !rest.includes(" ") ? 0 : 1;
    let markup = document.text.slice(position, letter.start);
    // A line break that goes takes its CR with it, and the marks of a quotation on the next line.
    if (joinsLines) markup = markup.replace(/^[ \t>]+/, "");
    joinsLines = passage.prose[offset] === "\n" ? !rest.startsWith("\n") : joinsLines && passage.prose[offset] === " ";
    result += (joinsLines ? markup.replace(/\r$/, "") : markup) + rest.slice(0, taken);
    rest = rest.slice(taken);
    position = letter.end;
  }
  return result + rest + document.text.slice(position, span.end);
}
