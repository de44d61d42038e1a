import { once } from "../../../memo.js";
import type { Surroundings } from "../surroundings.js";

/** Whether a word's line is an entry of a reference list. */
export function isInReference(around: Surroundings): boolean {
  return isReference(linesAround(around, 0).join(""));
}

/** Also where an entry is wrapped over several lines, is only a list of authors, or stands under the list's heading. */
export function mayBeInReference(around: Surroundings): boolean {
  const lines = linesAround(around, MOST_WRAPPED_LINES);
  const isEntry = lines.some((line, index) => isReference(line) || isReference(lines.slice(index).join(" ")));
  const [line] = linesAround(around, 0);
  if (isEntry || (HAS_INITIAL.test(line) && authors().test(line))) return true;
  const earlier = around.text.slice(Math.max(0, around.span.start - HEADING_REACH), around.span.start);
  return HEADING.test(earlier) && lines.some((line) => ANY_YEAR.test(line));
}

const MOST_WRAPPED_LINES = 3;
/** In characters. A longer line with a citation in it is a paragraph, unless it opens with authors. */
const LONGEST_ENTRY = 600;
const LONGEST_LINE = 3000;
const HEADING_REACH = 6000;

const SURNAME = String.raw`(?:\p{Ll}{1,3}['’ ]){0,2}\p{Lu}[\p{L}\p{M}'’-]{1,30}(?: [\p{L}\p{M}'’-]{2,20}){0,2}`;
const INITIALS = String.raw`\p{Lu}\.(?:[ -]?\p{Lu}\.){0,3}`;
/** As Vancouver, APA and IEEE write an author. */
const AUTHOR = String.raw`(?:${SURNAME} \p{Lu}[\p{Lu}-]{0,3}(?=[,.:;]| \(| et )|${SURNAME},? ${INITIALS}|${INITIALS} ${SURNAME})`;
const OPENING = String.raw`^[^\p{L}]{0,12}`;
const firstAuthor = once(() => new RegExp(OPENING + AUTHOR, "u"));
const authors = once(() => new RegExp(String.raw`${OPENING}${AUTHOR}(?:[,;] (?:& |and )?${AUTHOR}|,? et al)`, "u"));
/** Spares most texts the milliseconds that it takes to compile `authors`. */
const HAS_INITIAL = /\p{Lu}[.,:; -]/u;

const YEAR = String.raw`(?:1[89]|20)\d\d[a-z]?`;
const ANY_YEAR = new RegExp(String.raw`\b${YEAR}\b`);
const YEAR_OF_ENTRY = new RegExp(String.raw`(?:[.,;] |\()${YEAR}(?:[).;:,]|\s*$| [A-Z][a-z]{2}\b)`);
/** A year with a volume and pages, a year that closes the line by itself, or an identifier. */
const LOCATOR = new RegExp(
  [
    String.raw`\b${YEAR}(?: [A-Z][a-z]{2}(?: \d\d?)?)?[;,] ?\d+ ?(?:\([^()]{1,20}\))?: ?\w`,
    String.raw`[.;] ${YEAR}\.?\s*$`,
    String.raw`\(${YEAR}\)\. `,
    String.raw`\b(?:PMID|ISBN):? ?\d|[.,] (?:doi|DOI): ?10\.|\. https?://(?:dx\.)?doi\.org`,
  ].join("|"),
);
const HEADING = /^[\d. ]*(?:references|reference list|bibliography|works cited|literature cited):? *$/im;

function isReference(entry: string): boolean {
  if (!ANY_YEAR.test(entry)) return false;
  if (entry.length <= LONGEST_ENTRY && LOCATOR.test(entry)) return true;
  return YEAR_OF_ENTRY.test(entry) && (entry.length <= LONGEST_ENTRY ? firstAuthor : authors)().test(entry);
}

/** The word's line, and so many on each side as far as its paragraph has them. */
function linesAround({ text, span }: Surroundings, count: number): string[] {
  const [head, ...above] = text
    .slice(Math.max(0, span.start - LONGEST_LINE), span.start)
    .split("\n")
    .reverse();
  const [tail, ...below] = text.slice(span.start, span.start + LONGEST_LINE).split("\n", count + 1);
  const inParagraph = (lines: string[]): string[] =>
    lines.slice(0, count).filter((_, index) => lines.slice(0, index + 1).every((line) => line.trim()));
  return [...inParagraph(above).reverse(), head + tail, ...inParagraph(below)];
}
