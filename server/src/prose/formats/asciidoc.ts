import { decodeHTMLStrict } from "entities/decode";
import type { Markup } from "../markup.js";
import { readFrontMatter } from "./front-matter.js";
import { readableMaths } from "./latex-symbols.js";
import {
  comment,
  drop,
  heading,
  type Match,
  type ScanRule,
  Scanner,
  separate,
  unescape,
  unwrap,
  verbatim,
} from "./scanner.js";

export function readAsciiDoc(text: string, markup: Markup): string {
  const frontMatter = readFrontMatter(text, markup);
  if (frontMatter.state) return frontMatter.state;
  const scanner = new Scanner(text, markup);
  scanner.position = frontMatter.end;
  // Whether a line opens a paragraph depends on the blank line that may have ended the block before.
  return scanner.run(RULES) || (/\n[ \t]*\n$/.test(text.slice(-80)) ? "\n\n" : "");
}

/** What may stand between two marks of emphasis: part of one paragraph, with no space at either end. */
const INSIDE = String.raw`(\S|\S(?:.|\n(?! *\n)){0,1000}?\S)`;
const ROLE = String.raw`(?:\[[\w.#-]+\])?`;

const RULES: ScanRule[] = [
  [/^(-{4,80}|\.{4,80}|\+{4,80}|\/{4,80}|```(?=\w* *$))\w*[ \t]*$/gm, delimitedBlock],
  [/^\/\/.*/gm, comment],
  [/^\[(?:source|listing|literal|stem|latexmath|asciimath|pass|comment|plantuml|mermaid)\b.*\] *\n/gm, codeParagraph],
  [/(?<=\n[ \t]*\n)[ \t]+(?![-*.]+ |\d+\. )\S.*(?:\n[ \t]*\S.*)*/g, separate],
  [/^:(?:description|keywords|doctitle|[\w-]+-caption): /gm, heading],
  [/^(?::!?[\w-]+!?:(?:\s.*)??|\[.*\]|[=*_]{4,}|--|[|,:!]={3,}|'{3,}|<<<|\+) *$/gm, separate],
  [/^(?:include|ifn?def|ifeval|endif|toc|bibliography)::.*/gm, separate],
  [/^(?:={1,6} |#{1,6} |\.(?=[^\s.]))/gm, heading],
  [/^[ \t]*(?:\*{1,5}|\.{1,5}|-|\d{1,3}\.|<\d+>) +(?:\[[ x*]\] )?/gm, separate],
  [/(?<=\S)(?::{2,4}|;;)(?=\s)|(?<!\S)[\d.+*<>^]{0,8}[adehlms]?\||\|| \+ *$/gm, separate],
  [/(?<![\w-])(?:(?=https?:)|([a-z]\w{1,20})::?)([^\s[]{0,500})\[((?:\\\]|[^\]]){0,1000})\]/g, macro],
  [/(<<[^\s,<>]+, ?)([^<>]+)>>/g, unwrap],
  [/<<([^<>\n]+)>>/g, verbatim],
  [/\[\[\[?[^[\]\n]+\]\]\]?|\(\(\([^()]*\)\)\)/g, drop],
  [/(["']`)([^`\n]+)`["']/g, unwrap],
  [/``?\+?([^`]{1,1000}?)\+?``?/g, verbatim],
  [/(?<![\w+])\+{1,3}([^\s+](?:[^+\n]{0,500}[^\s+])?)\+{1,3}(?!\w)/g, verbatim],
  [/\{([\w-]+)\}/g, attributeReference],
  [/(\^[^\s^]{1,20})\^/g, verbatim],
  [/~([^\s~]{1,20})~/g, verbatim],
  ...["*", "_", "#"].flatMap((mark): ScanRule[] => [
    [new RegExp(`(${ROLE}[${mark}]{2})${INSIDE}[${mark}]{2}`, "g"), unwrap],
    [new RegExp(`(?<![\\p{L}\\p{N}])(${ROLE}[${mark}])${INSIDE}[${mark}](?![\\p{L}\\p{N}])`, "gu"), unwrap],
  ]),
  [/&#?\w{1,30};/g, ({ start, end, groups }, { markup }) => markup.replace(start, end, decodeHTMLStrict(groups[0]))],
  [/\\([*_#`^~+{[<|])/g, unescape],
];

const MATHS_MACROS = new Set(["stem", "latexmath", "asciimath"]);
const VERBATIM_MACROS = new Set(["pass", "kbd", "btn", "menu"]);
const UNPRINTED_MACRO = /^(?:cite\w*|indexterm|anchor|icon|video|audio)$/;

function delimitedBlock({ start, groups: [, delimiter] }: Match, scanner: Scanner): void {
  const { text, markup } = scanner;
  const title = text.slice(text.lastIndexOf("\n", start - 2) + 1, start).trimEnd();
  // In the older style, a line of dashes as long as the line above it makes that a heading.
  if (/^\p{L}/u.test(title) && delimiter.startsWith("-") && title.length === delimiter.length) {
    return markup.separate(start, scanner.position);
  }
  const closer = new RegExp(`\\n${delimiter.replace(/[.+]/g, "\\$&")}[ \\t]*$`, "m");
  const end = scanner.skipPast(closer, `${delimiter}\n`);
  markup.separate(start, end);
  if (delimiter.startsWith("/")) markup.allowDirectives(start, end);
}

/** A style such as `[source]` makes code of a plain paragraph or an open block too. */
function codeParagraph({ start }: Match, scanner: Scanner): void {
  scanner.take(/(?:(?:\.[^\s.].*|\[.*\] *)\n)*/y);
  if (scanner.take(/--[ \t]*(?=\n)/y)) scanner.skipPast(/\n--[ \t]*$/m, "[source]\n--\n");
  else scanner.take(/(?![-.+/=]{4}|```)(?:[ \t]*\S.*\n?)*/y);
  scanner.markup.separate(start, scanner.position);
}

function macro({ start, end, groups: [, name = "link", target, attributes] }: Match, scanner: Scanner): void {
  const { markup } = scanner;
  if (MATHS_MACROS.has(name)) return markup.verbatim(start, end, readableMaths(attributes));
  if (VERBATIM_MACROS.has(name)) return markup.verbatim(start, end, attributes);
  if (UNPRINTED_MACRO.test(name)) return markup.drop(start, end);
  const isFootnote = name.startsWith("footnote");
  const [, lead, prose] = isFootnote ? ["", "", attributes] : PROSE_ATTRIBUTE.exec(attributes)!;
  if (!prose) return name === "image" ? markup.drop(start, end) : markup.verbatim(start, end, target);
  scanner.position = end - 1 - attributes.length + lead.length;
  markup.replace(start, scanner.position, isFootnote ? " (" : "");
  scanner.claim(scanner.position + prose.length, end, isFootnote ? ")" : "");
}

/** A link's text or an image's description comes first, before any size or named attribute. */
const PROSE_ATTRIBUTE = /^((?:alt=)?"?)((?:(?![\w-]+=|, ?(?:\d+|[\w-]+=)|"|\^$)[^])*)/;

function attributeReference({ start, end, groups: [, name] }: Match, { markup }: Scanner): void {
  if (name === "nbsp" || name === "sp") markup.drop(start, end);
  else markup.verbatim(start, end, name);
}
