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
    parseBlock: [depthLimit, displayMaths, markupLine, indented],
    // Lezer takes quadratic time over a run of spaces to find one, and a line break is white space either way.
    remove: ["HardBreak"],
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
  // A wiki's link is the name of a page.
  ["Verbatim", "[", /\[\[[^[\]\n]{1,300}\]\](?!\()/y],
  ["Verbatim", "@", new RegExp(String.raw`(?<![\p{L}\d_.+])${KEY}`, "uy")],
  // Taken for emphasis, the stars of `2*3*4` would vanish and leave another number.
  ["Verbatim", "*", /(?<=\d)\*(?=\d)/y],
  ["Dropped", "{", /\{\{[<%]?[^{}]*\}\}|\{%[^{}]*%\}|\{ ?(?:[#.=:]|-\}|[\w-]+=)[^{}]*\}|\{[\w:]+\}(?=`)/y],
  ["Dropped", ":", /(?<![\w:]):[a-z][a-z_\d+-]*:(?![\w:])/y],
  ["Dropped", "\\", /\\(?= ?\n)/y],
  ["Dropped", "^", /\^(?=\[)/y],
  ["Script", "^", /\^[^\s^[]{1,20}\^/y],
  ["Script", "~", /(?<=[\p{L}\d])~[^\s~]{1,20}~(?!~)/uy],
  ["Element", "<", new RegExp(String.raw`<(${VERBATIM_ELEMENTS.join("|")})\b[^<>]*>[^<]*</\1>`, "iy")],
];

/** Characters that start nothing. Lezer would offer each of them to every inline parser. */
const PLAIN_RUN = /[^$\\[\]@{:^~<&*_`!]+/y;

const inlines: InlineParser = {
  name: "PandocInlines",
  before: "Escape",
  parse(context: InlineContext, next: number, start: number): number {
    const endOf = (pattern: RegExp): number => {
      pattern.lastIndex = start - context.offset;
      return pattern.test(context.text) ? context.offset + pattern.lastIndex : -1;
    };
    const plainEnd = endOf(PLAIN_RUN);
    if (plainEnd >= 0) return plainEnd;
    for (const [name, first, pattern] of INLINES) {
      const end = first.charCodeAt(0) === next ? endOf(pattern) : -1;
      if (end >= 0) return context.addElement(context.elt(name, start, end));
    }
    return -1;
  },
};

/** Each level of nesting costs every line some work. A list and its item are a level each. */
const DEEPEST = 32;

/** Past the limit, the rest of a line is a paragraph whatever it looks like. */
const depthLimit: BlockParser = {
  name: "DepthLimit",
  before: "LinkReference",
  parse(context: BlockContext, line: Line): boolean {
    if (context.depth <= DEEPEST) return false;
    const start = context.lineStart + line.pos;
    const content = context.parser.parseInline(line.text.slice(line.pos), start);
    context.addElement(context.elt("Paragraph", start, context.lineStart + line.text.length, content));
    context.nextLine();
    return true;
  },
};

/** Its lines may look like bullets or rules, so it is a block. Left open, it ends at a blank line. */
const displayMaths: BlockParser = {
  name: "DisplayMaths",
  before: "LinkReference",
  endLeaf: (_context, line) => line.text[line.pos] !== "$" && mathsCloser(line.text.slice(line.pos)) !== undefined,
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
