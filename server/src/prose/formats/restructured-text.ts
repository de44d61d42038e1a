import type { Markup } from "../markup.js";
import { readableMaths } from "./latex-symbols.js";
import { drop, hide, type Match, type ScanRule, Scanner, separate, unescape, unwrap, verbatim } from "./scanner.js";

/** reStructuredText, with the roles and directives of Sphinx. */
export function readRestructuredText(text: string, markup: Markup): string {
  return new Scanner(text, markup).run(RULES);
}

const RULES: ScanRule[] = [
  [/^([ \t]*)\.\. +(?:\|[^|\n]+\| +)?([\w:+.-]+?) ?::(?=\s|$)/gm, directive],
  [/^[ \t]*\.\. +\[[\w#*.-]+\](?=\s)/gm, separate],
  [/^([ \t]*)(?:\.\.(?=\s|$)|__ )/gm, commentOrTarget],
  [/::(?=[ \t]*\n[ \t]*\n)/g, literalBlock],
  [/^[ \t]*>>> .*(?:\n[ \t]*\S.*)*/gm, separate],
  // The line under a title, a transition, or the border of a table.
  [/^[ \t]*(?:([!-/:-@[-`{-~])\1{2,}|\+[-=+]+\+|={2,}(?: +=+)+|-{2,}(?: +-+)+)[ \t]*$/gm, separate],
  [/^[ \t]*(?:(?:[-*+•]|#\.|\(?\d{1,3}[.)])[ \t]+){1,3}/gm, separate],
  [/^[ \t]*:[^:`\n]{1,80}:(?=\s|$)/gm, separate],
  [/``((?:[^`]|`(?!`)){1,1000})``/g, verbatim],
  [/(?<![\w:]):([a-z][\w:+.-]{0,40}):`([^`]{1,1000})`/gi, role],
  [/(`)([^`<]{1,500}?)(?:\s<[^<>`]*>)?`__?(?!\w)/g, unwrap],
  [/(_`)([^`]{1,500})`/g, unwrap],
  [/`([^`]{1,500})`(?:__?|:[\w:-]+:)?/g, verbatim],
  [/\[[\w#*.-]+\]_/g, drop],
  [/(?<!\w)\|([^\s|](?:[^|\n]{0,80}[^\s|])?)\|_{0,2}(?!\w)/g, verbatim],
  [/(?<!\S)\|(?!\S)/g, separate],
  [/(?<![\p{L}\p{N}*])(\*\*?)([^\s*](?:(?:[^*\n]|\n(?! *\n)){0,1000}[^\s*\\])?)\1(?![\p{L}\p{N}*])/gu, unwrap],
  [/(?<=[\p{L}\p{N}])__?(?![\p{L}\p{N}_])|\\ /gu, hide],
  [/\\([^\p{L}\s])/gu, unescape],
];

/** Directives whose body is not prose. */
const CODE_BODY = new RegExp(
  "code|^(?:math|raw|toctree|highlight|literalinclude|include|graphviz|digraph|uml|mermaid|plot|ipython|doctest|" +
    "testsetup|testoutput|productionlist|index|autosummary|bibliography|jupyter-execute|parsed-literal|tikz)$",
);
/** Directives whose argument is prose. */
const PROSE_ARGUMENT = new RegExp(
  "table$|^(?:admonition|attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|topic|sidebar|" +
    "rubric|contents|title|replace|centered|epigraph|dropdown|card|tab)$",
);
const PROSE_ROLES = new Set(["emphasis", "strong", "dfn", "term", "t", "title", "abbr"]);

function directive({ start, groups: [, indent, name] }: Match, scanner: Scanner): void {
  const { markup } = scanner;
  if (CODE_BODY.test(name)) return markup.separate(start, skipIndented(scanner, indent, ".. code::"));
  const argumentStart = scanner.position;
  scanner.take(/.*/y);
  const resume = PROSE_ARGUMENT.test(name) ? argumentStart : scanner.position;
  markup.separate(start, resume);
  for (let option; (option = scanner.take(/\n[ \t]+:[\w -]+:(?:[ \t].*)?$/my));) {
    const proseKey = /^\s*:(?:alt|caption|description):/.exec(option)?.[0];
    const optionStart = scanner.position - option.length;
    scanner.claim(optionStart + 1, optionStart + (proseKey ?? option).length, "\n\n");
  }
  scanner.position = resume;
}

function commentOrTarget({ start, groups: [, indent] }: Match, scanner: Scanner): void {
  // Two dots alone, before a blank line, only end what came before.
  if (scanner.take(/[ \t]*\n[ \t]*(?=\n)/y)) scanner.markup.separate(start, scanner.position);
  else scanner.markup.comment(start, skipIndented(scanner, indent, ".. x"));
}

function literalBlock({ start }: Match, scanner: Scanner): void {
  const line = scanner.text.slice(scanner.text.lastIndexOf("\n", start) + 1, start);
  const indent = /^[ \t]*(?:(?:[-*+]|#\.|\d+[.)]) +)?/.exec(line)![0].replace(/\S/g, " ");
  scanner.markup.replace(start, skipIndented(scanner, indent, ".. code::"), /\S$/.test(line) ? ":\n\n" : "\n\n");
}

function role({ start, end, groups: [, name, content] }: Match, scanner: Scanner): void {
  const title = /^[^<]*[^\s<](?=\s<[^<>]*>$)/.exec(content)?.[0] ?? (PROSE_ROLES.has(name) ? content : undefined);
  if (name.includes("cite")) return scanner.markup.drop(start, end);
  if (name === "math") return scanner.markup.verbatim(start, end, readableMaths(content));
  if (title === undefined) return scanner.markup.verbatim(start, end, name.startsWith("sup") ? `^${content}` : content);
  unwrap({ start, end, groups: ["", `:${name}:\``, title] }, scanner);
}

/** Moves past this line and all that is indented under it, and returns where that ends. */
function skipIndented(scanner: Scanner, indent: string, reopener: string): number {
  const depth = columns(indent);
  scanner.take(/.*/y);
  for (let end = scanner.position; ; end = scanner.position) {
    const line = scanner.take(/\s*\n.*/y).replace(/^\s*\n/, "");
    if (!line.trim()) break;
    if (columns(line) <= depth) return (scanner.position = end);
  }
  const margin = " ".repeat(Math.min(depth, 200));
  scanner.state = `${margin}${reopener}${scanner.text.endsWith("\n") ? "\n" : " "}`;
  return (scanner.position = scanner.text.length);
}

function columns(line: string): number {
  return /^[ \t]*/.exec(line)![0].replaceAll("\t", "        ").length;
}
