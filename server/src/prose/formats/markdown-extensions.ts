import type { BlockContext, BlockParser, InlineContext, InlineParser, Line, MarkdownConfig } from "@lezer/markdown";
import { VERBATIM_ELEMENTS } from "./html.js";
import { NOT_PROSE_ENVIRONMENT } from "./latex-commands.js";

/** What Pandoc, Quarto, R Markdown and site generators add to CommonMark, as nodes that markdown.ts knows by name. */
export function pandocExtensions(): MarkdownConfig {
  return {
    defineNodes: [
      ...new Set(INLINES.map(([name]) => name)),
      "IndentedMark",
      { name: "DisplayMaths", block: true },
      { name: "MarkupLine", block: true },
      { name: "Indented", block: true, composite: continuesIndented },
    ],
    parseInline: [inlines],
    parseBlock: [displayMaths, markupLine, indented],
  };
}

/** The line that closes the display maths that `line` opens, if it opens any. */
export function mathsCloser(line: string): string | undefined {
  const environment = /^\\begin\{([^{}\s]{1,40})\}/.exec(line)?.[1];
  if (environment) return NOT_PROSE_ENVIRONMENT.test(environment) ? `\\end{${environment}}` : undefined;
  if (/^\\\[\s*$/.test(line)) return "\\]";
  return line.startsWith("$$") && !line.includes("$$", 2) ? "$$" : undefined;
}

const KEY = String.raw`@(?:\{[^{}\s]+\}|[\p{L}\d_]+(?:[:.#$%&+?<>~/-][\p{L}\d_]+)*)`;
const ARGUMENT = String.raw`(?:\{(?:[^{}]|\{[^{}]*\})*\}|\[[^[\]]*\](?!\())`;

/** Each construct's node, its first character, and its pattern. */
const INLINES: [name: string, first: string, pattern: RegExp][] = [
  // Pandoc's rule, which leaves "$5 or $10" alone.
  ["Maths", "$", /\$\$[^$]+\$\$|\$(?!\s)(?:\\.|[^$\\])+(?<!\s)\$(?!\d)/y],
  ["Maths", "\\", /\\\((?:\\[^()]|[^\\])+\\\)|\\\[(?=[^\]]*[\\^_=])(?:\\[^[\]]|[^\\])+\\\]/y],
  ["Latex", "\\", new RegExp(String.raw`\\[a-zA-Z]+\*?${ARGUMENT}+|(?<![\w:.\\])\\[a-zA-Z]+(?![\w\\])\*?`, "y")],
  ["Latex", "\\", /\\["'^](?:\{[a-zA-Z]\}|(?<=[a-zA-Z]\\["^])[aeiou])/y],
  ["Dropped", "[", new RegExp(String.raw`\[-?${KEY}(?:[^[\]@]{0,24}${KEY})*[^[\]@]{0,24}\](?!\()`, "uy")],
  ["Dropped", "[", /\[\^[^[\]\s]+\]|\[![A-Za-z]+\]|\[(?:TOC|\[_?TOC_?\])\]/y],
  ["Verbatim", "@", new RegExp(String.raw`(?<![\p{L}\d_.+])${KEY}`, "uy")],
  // Taken for emphasis, the stars of `2*3*4` would vanish and leave another number.
  ["Verbatim", "*", /(?<=\d)\*(?=\d)/y],
  ["Dropped", "{", /\{\{[<%]?[^{}]*\}\}|\{%[^{}]*%\}|\{ ?(?:[#.=:]|-\}|[\w-]+=)[^{}]*\}|\{[\w:]+\}(?=`)/y],
  ["Dropped", ":", /(?<![\w:]):[a-z][a-z_\d+-]*:(?![\w:])/y],
  ["Dropped", "^", /\^(?=\[)/y],
  ["Script", "^", /\^[^\s^[]{1,20}\^/y],
  ["Script", "~", /(?<=[\p{L}\d])~[^\s~]{1,20}~(?!~)/uy],
  ["Element", "<", new RegExp(String.raw`<(${VERBATIM_ELEMENTS.join("|")})\b[^<>]*>[^<]*</\1>`, "iy")],
];

const STARTING_WITH = new Map<number, typeof INLINES>();
for (const inline of INLINES) {
  const code = inline[1].charCodeAt(0);
  STARTING_WITH.set(code, [...(STARTING_WITH.get(code) ?? []), inline]);
}
const MAY_START = Array.from({ length: 128 }, (_, code) => STARTING_WITH.has(code));

const inlines: InlineParser = {
  name: "PandocInlines",
  before: "Escape",
  parse(context: InlineContext, next: number, start: number): number {
    if (next >= MAY_START.length || !MAY_START[next]) return -1;
    for (const [name, , pattern] of STARTING_WITH.get(next)!) {
      pattern.lastIndex = start - context.offset;
      if (pattern.test(context.text)) {
        return context.addElement(context.elt(name, start, context.offset + pattern.lastIndex));
      }
    }
    return -1;
  },
};

/** Its lines may look like bullets or rules, so it is a block. Left open, it ends at a blank line. */
const displayMaths: BlockParser = {
  name: "DisplayMaths",
  before: "LinkReference",
  endLeaf: (_context, line) => line.next !== 36 && mathsCloser(line.text.slice(line.pos)) !== undefined,
  parse(context: BlockContext, line: Line): boolean {
    const closer = mathsCloser(line.text.slice(line.pos));
    if (!closer) return false;
    const start = context.lineStart + line.pos;
    let isClosed = line.text.includes(closer, line.pos + 2);
    while (context.nextLine() && !isClosed && (line.next >= 0 || closer.startsWith("\\end"))) {
      isClosed = line.text.includes(closer);
    }
    context.addElement(context.elt("DisplayMaths", start, context.prevLineEnd()));
    return true;
  },
};

/** The fence of a div, or the definition of an abbreviation. */
const MARKUP_LINE = /^(?::{3,}|\*\[[^\]]+\]:)/;

const markupLine: BlockParser = {
  name: "MarkupLine",
  before: "LinkReference",
  endLeaf: (_context, line) => MARKUP_LINE.test(line.text.slice(line.pos)),
  parse(context: BlockContext, line: Line): boolean {
    if (!MARKUP_LINE.test(line.text.slice(line.pos))) return false;
    context.addElement(context.elt("MarkupLine", context.lineStart + line.pos, context.lineStart + line.text.length));
    context.nextLine();
    return true;
  },
};

/** A footnote, a definition or an admonition: what is indented under it is prose, not code. */
const OPENS_INDENTED = /^(?:\[\^[^[\]\s]+\]:|:(?=[ \t])|(?:!!!|\?\?\?\+?) [\w-]+)[ \t]*/;
const INDENT = 4;

const indented: BlockParser = {
  name: "Indented",
  before: "LinkReference",
  endLeaf: (_context, line) => OPENS_INDENTED.test(line.text.slice(line.pos)),
  parse(context: BlockContext, line: Line): null | false {
    const mark = line.indent < line.baseIndent + INDENT && OPENS_INDENTED.exec(line.text.slice(line.pos))?.[0];
    if (!mark) return false;
    const start = context.lineStart + line.pos;
    context.startComposite("Indented", line.pos);
    context.addElement(context.elt("IndentedMark", start, start + mark.length));
    line.moveBase(line.pos + mark.length);
    return null;
  },
};

function continuesIndented(_context: BlockContext, line: Line): boolean {
  if (line.next >= 0 && line.indent < line.baseIndent + INDENT) return false;
  line.moveBaseColumn(line.baseIndent + INDENT);
  return true;
}
