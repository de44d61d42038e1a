import type { ProseDocument } from "./document.js";
import { passageAround, type QueryContext, queryContext } from "./query-context.js";
import type { Span } from "./span.js";

export interface Wildcard extends QueryContext {
  /** What an answer replaces. */
  span: Span;
  /** The text of `span` up to the cursor. */
  typed: string;
  /** The letters typed after a lone star, with which an answer must begin. */
  narrowing: string;
}

/**
 * The wildcard at the cursor. Unless the writer `asked`, that is only a star on its own, just typed, or with the first
 * letters of the answer after it. Asked, a star that touches letters gives the word's shape: `hyper*`, `*itis`.
 * `isEnding` tells letters such as `itis` from those that start a word.
 */
export function wildcardAt(
  document: ProseDocument,
  offset: number,
  asked: boolean,
  isEnding: (letters: string) => boolean,
): Wildcard | undefined {
  const found = operatorAt(document.text, offset, asked);
  if (!found) return undefined;
  const { span, operator, narrowing } = found;
  const passage = passageAround(document, span);
  const gap = passage.toProse(span);
  const [lineStart, lineEnd] = lineAround(document.text, span);
  const source = document.text.slice(span.start, span.end);
  const isShapeOfTwo = asked && isOneOfTwoShapes(lineStart, source, isEnding);
  // A star that the format has taken for a bullet, emphasis, code or maths does not come through as it was typed.
  const read = passage.checked.slice(gap.start, gap.end);
  if (read !== source && !(isShapeOfTwo && read === source.replace("*", ""))) return undefined;
  const left = passage.prose.slice(Math.max(0, gap.start - REACH), gap.start);
  const right = passage.prose.slice(gap.end, gap.end + REACH);
  const isLone = !/\p{L}/u.test(operator);
  if (!standsApart(left, right) || document.text[span.start - 1] === "\\") return undefined;
  if (isLone && (isBullet(left, right, asked) || isProduct(left, right, asked))) return undefined;
  if (!asked && (!/\s$/.test(left) || mayBeFootnote(left, lineStart, lineEnd))) return undefined;
  if ((narrowing || !isLone) && !isShapeOfTwo && isEmphasis(left, operator + narrowing, right)) return undefined;
  return { span, typed: document.text.slice(span.start, offset), narrowing, ...queryContext(passage, gap, operator) };
}

/** The query that a selection such as `[of with]`, `#word` or `{a b c}`, or `operator` in its place, makes. */
export function queryAround(document: ProseDocument, selection: Span, operator?: string): QueryContext {
  const selected = document.text.slice(selection.start, selection.end);
  const start = selection.start + selected.length - selected.trimStart().length;
  const span = { start, end: start + selected.trim().length };
  const passage = passageAround(document, span);
  // The operator comes from the source, because the format may take its brackets for its own.
  return queryContext(passage, passage.toProse(span), (operator ?? selected).trim().replace(/\s+/g, " "));
}

/** How far from a star the evidence about it lies. */
const REACH = 200;
const LINE_REACH = 1000;

const STARS = /^\*(?: \*){0,2}$/;
const SHAPE = /^[\p{L}\p{M}-]*\*[\p{L}\p{M}-]*$/u;
/** A capital after a star opens a name in italics, or a footnote. */
const NARROWED = /^(\*(?: \*){0,2})(\p{Ll}[\p{L}\p{M}-]*)$/u;

function operatorAt(
  text: string,
  offset: number,
  asked: boolean,
): { span: Span; operator: string; narrowing: string } | undefined {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  let head = /(?<![\p{L}\p{M}*-])[\p{L}\p{M}*-]*$/u.exec(before)![0];
  let tail = /^[\p{L}\p{M}*-]*/u.exec(text.slice(offset, offset + REACH))![0];
  if (head + tail === "*" || (!asked && head.startsWith("*"))) {
    head = /(?<=^|\s)(?:\* )*$/.exec(before.slice(0, before.length - head.length))?.[0].concat(head) ?? head;
    tail += /^(?: \*(?![\p{L}\p{N}*]))*/u.exec(text.slice(offset + tail.length, offset + REACH))![0];
  }
  const span = { start: offset - head.length, end: offset + tail.length };
  const whole = head + tail;
  if (asked) return STARS.test(whole) || SHAPE.test(whole) ? { span, operator: whole, narrowing: "" } : undefined;
  if (head && STARS.test(whole)) return { span, operator: whole, narrowing: "" };
  const narrowed = tail ? null : NARROWED.exec(whole);
  return narrowed ? { span, operator: narrowed[1], narrowing: narrowed[2] } : undefined;
}

/** The source before a span on its line, and after it up to the end of the next line. */
function lineAround(text: string, { start, end }: Span): [string, string] {
  const before = text.slice(Math.max(0, start - LINE_REACH), start);
  return [before.slice(before.lastIndexOf("\n") + 1), /^.*(?:\r?\n.*)?/.exec(text.slice(end, end + LINE_REACH))![0]];
}

/** `acute *itis and hyper*` is two shapes, though it reads as emphasis: what its first star opens is no word. */
function isOneOfTwoShapes(lineStart: string, shape: string, isEnding: (letters: string) => boolean): boolean {
  const opener = /^\p{L}*\*\p{L}/u.test(shape) ? shape : lineStart.match(/(?<![\p{L}*])\p{L}*\*\p{L}+/gu)?.at(-1);
  const [prefix, suffix] = opener?.split("*") ?? [];
  return /\p{L}/u.test(shape) && opener !== undefined && (prefix !== "" || isEnding(suffix));
}

/** Where writers put a footnote's mark and then press Enter: after a sentence, and in a heading, a caption or a table. */
function mayBeFootnote(left: string, lineStart: string, lineEnd: string): boolean {
  if (/[.?!]["”’')\]]*[\d,–-]*\s+$/.test(left) && !/\d\.\d+\s+$/.test(left)) return true;
  if (HEADING_OR_CELL.test(lineStart) || /^[^\n]*(?:\||\\\\)|\n\s*([=~^#-])\1{2,}\s*$/.test(lineEnd)) return true;
  // A heading with no markup is a few words with capitals, and no sentence starts so.
  return /^\s*(?:[\d.]+\s+)?(?!(?:I|He|She|It|We|They|You|The|An?|This|No)\s+$)(?:\p{Lu}\S*(?<![:,])\s+(?:(?:and|of)\s+(?=\p{Lu}))?)+$/u.test(
    lineStart,
  );
}

const HEADING_OR_CELL =
  /^\s*(?:#+\s|=+\s|[*_]*(?:Table|Figure|Fig\.|Box)\s+\w*\d\w*[.:])|\\(?:part|chapter|(?:sub)*section|paragraph|caption|title)\b[^}]*$|<(?:h[1-6]|t[dh]|caption)\b[^/]*$|\||\S\t|\s&\s/;

/** Not `p<0.05*`, `(n=4)*`, `HLA-B*57`, `*.csv` or `/*`. */
function standsApart(left: string, right: string): boolean {
  return /(?:^|[\s(“"‘—])$/.test(left) && /^(?:$|[\s—]|[.,;:?!)”"’]+(?![\p{L}\p{N}]))/u.test(right);
}

/** A star before any word of its line or table cell starts a list item, a rule or a footnote. */
function isBullet(left: string, right: string, asked: boolean): boolean {
  const line = /[^\n|]*$/.exec(left)![0].replace(/^\s*(?:\(?\w{1,3}[.)]|[-+•]? ?\[[ xX]\])\s+$/, "");
  if (/[\p{L}\p{N}]/u.test(line)) return false;
  const continuesWrappedLine =
    /(?:^|\n)\p{L}[^\n]*[\p{Ll},] ?\n[ \t]*$/u.test(left) && /^[ \t]*(?:$|[\n.,])/.test(right);
  return !(asked && continuesWrappedLine);
}

function isProduct(left: string, right: string, asked: boolean): boolean {
  const afterNumber = /(?<![\p{L}\d-])\d[\d.,]*(?<![.,])[%²³)]*[ \t]+$/u.test(left);
  const afterQuantity = /(?:\d ?[\p{L}/²]{1,6}|\))[ \t]+$/u.test(left);
  const afterVariable = /(?<![\p{L}'’])\p{L}[ \t]+$/u.test(left);
  const beforeNumber = /^[ \t]+[(-]?\.?\d/.test(right);
  const beforeVariable = /^[ \t]+(?![aI] )\p{L}(?![\p{L}'’-])/u.test(right);
  if (beforeNumber && (afterNumber || afterQuantity || (afterVariable && !/[aAI][ \t]+$/.test(left)))) return true;
  if (beforeVariable && (afterNumber || afterVariable)) return true;
  // While `2 * 3` or `dose = rate * time` is being typed, nothing follows the star yet.
  const inEquation = /=[ \t]*\(?[^\s(),;]+(?: ?[-+*/] ?[^\s,;]+)*[ \t]+$/.test(left);
  return !asked && (afterNumber || inEquation);
}

/** In plain text no parser pairs the stars of `*E. coli*`, and in any format the pair may be half typed. */
function isEmphasis(left: string, word: string, right: string): boolean {
  if (word.startsWith("*")) return /^[^*\n]*[^\s*]\*(?![\p{L}\p{N}])/u.test(right);
  return word.endsWith("*") && /(?<![\p{L}\p{N}*])\*+[^\s*][^*\n]*$/u.test(left);
}
