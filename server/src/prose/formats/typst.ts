import type { Markup } from "../markup.js";
import {
  drop,
  heading,
  hide,
  leave,
  type Match,
  type ScanRule,
  Scanner,
  separate,
  unescape,
  unwrap,
  verbatim,
} from "./scanner.js";

/** Typst's markup is prose, and so is every content block in its code, such as a caption or a table's cell. */
export function readTypst(text: string, markup: Markup): string {
  const open: Frame[] = [];
  const scanner = new Scanner(text, markup);
  for (const { index, 1: name } of text.matchAll(SET_LANGUAGE)) markup.language(index, "set", name);
  const state = scanner.run([
    ...RULES,
    [/#(?=[\p{L}_({["])/gu, (match) => enterCode(match, scanner, open)],
    [/\[/g, () => void (open.length > 0 && open.push("brackets"))],
    [/\]/g, (match) => leaveContent(match, scanner, open)],
  ]);
  return reopen(open.slice(0, DEEPEST_STATE)) + state;
}

/** `brackets` are those in a content block that are mere text. A `statement` ends with its line. */
type Frame = "(" | "{" | "[" | "brackets" | "statement";

/** Deeper than any real document; it keeps the parser state short. */
const DEEPEST_STATE = 20;

const SET_LANGUAGE = /^#set text\([^()]{0,200}\blang: *"(\w+)"/gm;

const RULES: ScanRule[] = [
  [/https?:\/\/[^\s\]]*/g, leave],
  [/\/[/*]|`{3,80}|\$/g, (match, scanner) => skipOpaque(match.start, scanner)],
  [/`([^`]{0,1000})`/g, verbatim],
  [/\\u\{([\da-f]{1,5})\}/gi, codePoint],
  [/\\(\S)/g, unescape],
  [/^[ \t]*=+ /gm, heading],
  [/^[ \t]*(?:[-+/]|\d{1,3}\.) /gm, separate],
  [/(?<![\w.])@[\p{L}\d_-]+(?:[:.][\p{L}\d_-]+)*|<[\p{L}_][\p{L}\d_:.-]*>|[~\\]/gu, drop],
  [/#(?:sub|super)\[([^[\]]*)\]/g, script],
  [/-\?/g, hide],
  [/(?<![\p{L}\p{N}])(\*)([^\s*](?:(?:[^*\n]|\n(?! *\n)){0,1000}[^\s*\\])?)\*(?![\p{L}\p{N}])/gu, unwrap],
  [/(?<![\p{L}\p{N}])(_)([^\s_](?:(?:[^_\n]|\n(?! *\n)){0,1000}[^\s_\\])?)_(?![\p{L}\p{N}])/gu, unwrap],
];

const STATEMENT = /(?:let|set|show|import|include|return)\b(?!-)/y;
/** Its condition runs up to its body, after which the line may go on as prose. */
const CONTROL = /(?:if|for|while|context)\b(?!-)[^[{\n]{0,200}(?=[[{])/y;
const NAME = /[\p{L}_][\p{L}\d_-]*|"(?:\\.|[^"\\\n])*"/uy;
const MEMBERS = /(?:\.[\p{L}_][\p{L}\d_-]*)+| else\b[^[{\n]{0,200}(?=[[{])/uy;
const CODE_TOKEN = /"(?:\\.|[^"\\\n])*"|[^"/`$()[\]{}\n;]+|[^]/y;
const PROSE_PARAMETER = /\b(?:title|subtitle|caption|alt|abstract|description): ?$/;

function enterCode({ start }: Match, scanner: Scanner, open: Frame[]): void {
  const isFootnote = scanner.text.startsWith("#footnote[", start);
  if (scanner.take(STATEMENT)) open.push("statement");
  else if (!scanner.take(CONTROL)) scanner.take(NAME);
  if (isFootnote) scanner.markup.drop(start, start);
  skipCode(start, scanner, open);
}

function leaveContent({ start }: Match, scanner: Scanner, open: Frame[]): void {
  if (open.pop() === "[") skipCode(start, scanner, open);
}

/** Hides code from `start` until prose comes again. Prose inside a call's parentheses stands apart from the rest. */
function skipCode(start: number, scanner: Scanner, open: Frame[]): void {
  const { markup, text } = scanner;
  let from = start;
  let standsApart = isCode(open.at(-1));
  while (scanner.position < text.length) {
    const inCode = isCode(open.at(-1));
    const at = scanner.position;
    if (inCode ? skipOpaque(at, scanner) : scanner.take(MEMBERS)) continue;
    const token = scanner.take(inCode ? CODE_TOKEN : at === start + 1 || text[at - 1] === " " ? /[([{]/y : /[([]/y);
    if (token === "(" || token === "{" || token === "[") open.push(token);
    else if (token === ")" || token === "}" || (open.at(-1) === "statement" && /^[\n;]$/.test(token))) open.pop();
    else if (token.length > 2 && token[0] === '"' && PROSE_PARAMETER.test(text.slice(Math.max(0, at - 16), at))) {
      markup.separate(from, at + 1);
      [from, standsApart] = [scanner.position - 1, true];
    } else if (token === "]" && open.at(-1) === "statement") {
      open.pop();
      scanner.position = at;
      break;
    }
    if (token === "[") standsApart ||= inCode;
    if (token === "[" || token === "" || (token === "\n" && !isCode(open.at(-1)))) break;
  }
  const isPartOfWord = text[start] === "]" ? scanner.position === start + 1 : text[scanner.position - 1] === "[";
  markup.replace(from, scanner.position, standsApart ? "\n\n" : isPartOfWord ? "" : " ");
}

/** Moves past the comment, raw block or maths at `start`, if one is there: these are the same in code and in markup. */
function skipOpaque(start: number, scanner: Scanner): boolean {
  const { markup, text } = scanner;
  scanner.position = start;
  const opener = scanner.take(/\/\/.*|\/\*|`{3,80}|\$/y);
  if (opener.startsWith("//")) markup.comment(start, scanner.position);
  else if (opener === "/*") markup.comment(start, scanner.skipPast("*/", "/* "));
  else if (opener === "$") {
    // Display maths may hold a blank line. A lone dollar, as in a price, spoils no more than its paragraph.
    const end = scanner.skipPast(/\s/.test(text[start + 1] ?? "") ? /(?<!\\)\$/ : /(?<!\\)\$|(?=\n *\n)|$/, "$ ");
    markup.verbatim(start, end, text.slice(start, end).replace(/[$"]/g, "").trim());
  } else if (opener) markup.separate(start, scanner.skipPast(opener, `${opener}\n`));
  return opener !== "";
}

function isCode(frame: Frame | undefined): boolean {
  return frame === "(" || frame === "{" || frame === "statement";
}

function reopen(frames: Frame[]): string {
  const reopeners = frames.map((frame, index) => {
    if (frame === "statement") return "#let ";
    if (frame === "brackets") return " [";
    return isCode(frames[index - 1]) ? frame : `#${frame}`;
  });
  return reopeners.join("");
}

function codePoint({ start, end, groups }: Match, { markup }: Scanner): void {
  markup.replace(start, end, String.fromCodePoint(parseInt(groups[1], 16)));
}

function script({ start, end, groups: [whole, content] }: Match, { markup }: Scanner): void {
  markup.verbatim(start, end, whole.startsWith("#super") ? `^${content}` : content);
}
