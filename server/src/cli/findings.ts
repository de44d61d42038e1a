import type { Finding } from "../assistant.js";
import type * as Library from "../library/api.js";
import { printable } from "./output.js";
import type { SourceText } from "./read-text.js";

/** Offsets count a byte order mark, as a program that reads the file would. Columns do not, as an editor would. */
export function locateFindings(file: string, source: SourceText, findings: Finding[]): LocatedFinding[] {
  const positionOf = positionFinder(source.text);
  const shift = source.byteOrderMark.length;
  return findings.map((finding) => ({
    ...finding,
    ...positionOf(finding.start),
    file,
    start: finding.start + shift,
    end: finding.end + shift,
    related: finding.related?.map((place) => ({ ...place, start: place.start + shift, end: place.end + shift })),
  }));
}

export interface LocatedFinding extends Finding, Position {
  file: string;
  /** In a Word document: the body, a footnote and so on. Positions and offsets count in its text. */
  part?: string;
}

/** Both count from 1, the column in UTF-16 units. */
interface Position {
  line: number;
  column: number;
}

/** Turns offsets, asked for in rising order, into positions in one pass over the text. */
export function positionFinder(text: string): (offset: number) => Position {
  const lineEnds = text.matchAll(/\r\n?|\n/g);
  let lineEnd = lineEnds.next().value;
  let line = 1;
  let lineStart = 0;
  return (offset) => {
    for (; lineEnd && lineEnd.index < offset; lineEnd = lineEnds.next().value) {
      line++;
      lineStart = lineEnd.index + lineEnd[0].length;
    }
    return { line, column: offset - lineStart + 1 };
  };
}

export function formatAsText(findings: LocatedFinding[]): string {
  const lines = findings.map(
    (finding) => `${finding.file}:${finding.line}:${finding.column}: ${finding.kind}: ${describeFinding(finding)}\n`,
  );
  return printable(lines.join(""));
}

/** One line. A family that is a single rule needs no more said than its name and the word. */
export function describeFinding({ rule, kind, word, message, suggestions, caution, part }: LocatedFinding): string {
  const offered = suggestions.length > 0 ? ` -> ${suggestions.map(({ text }) => text).join(", ")}` : "";
  const why = rule === kind ? (caution ? ` (${caution})` : "") : ` (${message}) [${rule}]`;
  const where = part === undefined || part === "body" ? "" : ` (in ${part})`;
  return `${word}${offered}${why}${where}`.replace(/[\r\n]+/g, " ");
}

/** An array with a finding on each line. */
export function formatAsJson(findings: LocatedFinding[]): string {
  const rows = findings.map((finding) => JSON.stringify({ file: finding.file, ...findingAsJson(finding) }));
  return rows.length === 0 ? "[]\n" : `[\n${rows.join(",\n")}\n]\n`;
}

/** The library gives the same. */
export function findingAsJson(finding: LocatedFinding): Library.Finding {
  const { line, column, start, end, word, kind, rule, message, fix, related, part } = finding;
  const suggestions = finding.suggestions.map(({ text }) => text);
  const optional = { ...(fix !== undefined && { fix }), ...(related && { related }), ...(part && { part }) };
  return { line, column, start, end, word, kind, suggestions, rule, message, ...optional };
}
