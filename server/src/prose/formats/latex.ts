import { isEnglish } from "../marked-languages.js";
import type { Markup } from "../markup.js";
import { type Command, commandNamed, LAYOUT_ENVIRONMENT, NOT_PROSE_ENVIRONMENT } from "./latex-commands.js";
import { ACCENTS, readableMaths, SYMBOLS } from "./latex-symbols.js";
import { comment, drop, hide, type Match, type ScanRule, Scanner, separate, unescape, verbatim } from "./scanner.js";

export function readLatex(text: string, markup: Markup): string {
  return new Scanner(text, markup).run(LATEX_RULES);
}

const PUNCTUATION: Record<string, string> = { "``": "“", "''": "”", "--": "–", "---": "—" };

export const LATEX_RULES: ScanRule[] = [
  [/%.*/g, comment],
  // Maths cannot hold a blank line, so a delimiter left open spoils no more than its paragraph.
  [/\$\$((?:\\.|[^$\\\n]|\\?\n(?! *\n))*)\$\$|\$((?:\\.|[^$\\\n]|\n(?! *\n))+)\$/g, maths],
  [/\\\(((?:\\[^()]|[^\\\n]|\n(?! *\n))*)\\\)|\\\[((?:\\[^[\]]|[^\\\n]|\n(?! *\n))*)\\\]/g, maths],
  [/\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?)(?=[^a-zA-Z\s{])(?:\|([^|\n]*)\||(.).*?\2)/g, verbatim],
  [/\\([`'^~=."]|[urHvck](?![a-zA-Z]) ?)(?:\{\\?([a-zA-Z])\}|\\([ij])\b ?|([a-zA-Z]))/g, accent],
  [/\\begin ?\{([^{}\s]{1,40})\}/g, environment],
  [/\\end ?\{(?:otherlanguage\*?)\}/g, endOfLanguage],
  [
    /\\(?:selectlanguage|set(?:main|default)language(?:\[[^\]]*\])?)\{(\w+)\}|\\usepackage\[([^\]]*)\]\{babel\}/g,
    language,
  ],
  [/\\(?:(?:new|provide)glossaryentry|DeclareAcronym)(?=\{)/g, glossaryEntry],
  [/\\end ?\{[^{}\s]*\}|\\\\\*?(?:\[[^\]\n]{0,20}\])?|&|\\par\b/g, separate],
  [/\\item\b(?:\[([^\]\n]*)\])?/g, item],
  [/\\iffalse\b/g, ({ start }, scanner) => scanner.markup.comment(start, scanner.skipPast(/\\fi\b/, "\\iffalse\n"))],
  [/\\[egx]?def ?\\[a-zA-Z@]+[#\d]*/g, (match, scanner) => unprinted(match, scanner, "\\def\\x", DEFINITION)],
  [/\\([a-zA-Z@]+)\*?/g, command],
  [/\\([%$&#_{}])/g, unescape],
  [/\\[-/]|[{}]/g, hide],
  [/\\.|[~$]/g, drop],
  [/``|''|---?/g, ({ start, end, groups }, { markup }) => markup.replace(start, end, PUNCTUATION[groups[0]])],
];

const GLOSSARY_FIELD = /(?<=[{,\s])(?:description|long|longplural|first)\s*=\s*/g;

const DEFINITION: Command = { kind: "definition", skips: 1 };

/** Deeper than any real definition; it keeps the parser state short. */
const DEEPEST_STATE = 20;

function maths({ start, end, groups }: Match, { markup }: Scanner): void {
  markup.verbatim(start, end, readableMaths(groups[1] ?? groups[2]));
}

function accent({ start, end, groups: [, mark, ...letters] }: Match, { markup }: Scanner): void {
  markup.replace(start, end, (letters.join("") + ACCENTS.get(mark.trim())).normalize("NFC"));
}

function item({ start, end, groups: [, label] }: Match, scanner: Scanner): void {
  scanner.position = label === undefined ? end : end - label.length - 1;
  scanner.markup.separate(start, scanner.position);
  if (label !== undefined) scanner.claim(end - 1, end, " ");
}

function environment({ start, groups: [opener, name] }: Match, scanner: Scanner): void {
  if (NOT_PROSE_ENVIRONMENT.test(name)) scanner.skipPast(`\\end{${name}}`, `${opener}\n`);
  else if (name.startsWith("otherlanguage"))
    scanner.markup.language(start, "open", scanner.take(/\{\w+\}/y).slice(1, -1));
  else if (LAYOUT_ENVIRONMENT.test(name)) while (skipArgument(scanner, "[") || skipArgument(scanner, "{"));
  else if (name === "frame") skipArgument(scanner, "[");
  else skipKeyArguments(scanner);
  scanner.markup.separate(start, scanner.position);
}

function endOfLanguage({ start, end }: Match, { markup }: Scanner): void {
  markup.language(start, "close");
  markup.separate(start, end);
}

/** Babel's main language is its last, but a class may choose another, so English anywhere among them counts. */
function language({ start, end, groups: [, name, options] }: Match, { markup }: Scanner): void {
  const names = name ? [name] : options.split(",").map((option) => option.trim());
  const main = names.find((option) => option.startsWith("main="))?.slice("main=".length);
  const languages = names.filter((option) => /^\w+$/.test(option));
  markup.language(start, "set", main ?? languages.find(isEnglish) ?? languages.at(-1));
  markup.drop(start, end);
}

/** Its description and its long form are printed. Its keys, and its short forms, are no prose. */
function glossaryEntry(match: Match, scanner: Scanner): void {
  const { text, markup } = scanner;
  if (skipArguments(scanner, 2) < 2) {
    scanner.position = match.end;
    return unprinted(match, scanner, match.groups[0], { kind: "definition", skips: 2 });
  }
  let position = match.start;
  for (const { 0: key, index } of text.slice(match.start, scanner.position).matchAll(GLOSSARY_FIELD)) {
    const start = match.start + index + key.length;
    if (start < position) continue;
    const end = text[start] === "{" ? scanner.closerOf(start)! : start + text.slice(start).search(/[,{}%]/);
    markup.separate(position, start);
    readLatex(
      text.slice(start, end).replaceAll(match.groups[0], (name) => " ".repeat(name.length)),
      markup.from(start),
    );
    position = end;
  }
  markup.separate(position, scanner.position);
}

function command(match: Match, scanner: Scanner): void {
  const { start, groups } = match;
  const { markup, text } = scanner;
  const symbol = SYMBOLS.get(groups[1]);
  const known = commandNamed(groups[1]);
  if (symbol) {
    // TeX eats the space after a command, which lets one stand inside a word: `Sj\o gren`.
    scanner.take(/^[a-zA-Z]{1,2}$/.test(groups[1]) && /\p{L}/u.test(symbol) ? /\{\}| /y : /\{\}/y);
    return markup.replace(start, scanner.position, symbol);
  }
  if (!known) {
    while (skipArgument(scanner, "["));
    const keysStart = scanner.position;
    skipKeyArguments(scanner);
    return markup.verbatim(start, scanner.position, readableMaths(text.slice(keysStart, scanner.position)) || " ");
  }
  if (known.kind === "none" || known.kind === "definition") return unprinted(match, scanner, groups[0], known);

  while (known.kind !== "heading" && skipArgument(scanner, "["));
  const argumentsStart = scanner.position;
  skipArguments(scanner, known.skips);
  if (known.kind === "verbatim") {
    const printed = readableMaths(text.slice(argumentsStart, scanner.position));
    return markup.verbatim(start, scanner.position, groups[1] === "textsuperscript" ? `^${printed}` : printed);
  }
  const [before, after] = { inline: ["", ""], heading: ["\n\n", "\n\n"], aside: [" (", ")"] }[known.kind];
  markup.replace(start, scanner.position, before);
  // A heading's option is its short form, which is prose as well.
  for (let open = scanner.position; text[open] === "[" || text[open] === "{";) {
    const close = scanner.closerOf(open);
    if (close === undefined) break;
    scanner.claim(open, open + 1);
    scanner.claim(close, close + 1, after);
    if (text[open] === "{") break;
    open = close + 1;
  }
}

function unprinted({ start }: Match, scanner: Scanner, name: string, { kind, skips }: Command): void {
  const skipped = skipArguments(scanner, skips);
  if (skipped < skips && kind === "definition" && scanner.take(/\s*\{/y)) {
    const rest = scanner.text.slice(scanner.position).replace(/\\./g, "");
    const depth = 1 + rest.split("{").length - rest.split("}").length;
    scanner.state = name + "{}".repeat(skipped) + "{".repeat(Math.min(Math.max(depth, 1), DEEPEST_STATE));
    scanner.position = scanner.text.length;
  }
  while (skipArgument(scanner, "["));
  scanner.markup.drop(start, scanner.position);
}

/** Moves past up to `count` arguments and the options before each, and says how many there were. */
function skipArguments(scanner: Scanner, count: number): number {
  for (let skipped = 0; skipped < count; skipped++) {
    while (skipArgument(scanner, "["));
    scanner.take(/ *\n? *(?=\{)/y);
    // `\newcommand\name{…}` and `\setlength\parskip{…}` leave out the braces.
    if (!skipArgument(scanner, "{") && !(count > 1 && scanner.take(/\\[a-zA-Z@]+/y))) return skipped;
  }
  return count;
}

/** An unknown command's argument is prose if it has words with a space between them, and else a key or an option. */
function skipKeyArguments(scanner: Scanner): void {
  for (;;) {
    if (skipArgument(scanner, "[")) continue;
    const close = scanner.text[scanner.position] === "{" ? scanner.closerOf(scanner.position) : undefined;
    if (close === undefined) return;
    const inside = scanner.text.slice(scanner.position + 1, Math.min(close, scanner.position + 200));
    if (/\p{L}\.?\s+[\p{L}\d\\]/u.test(inside) && !/^\s*[a-z][\w ]{2,}=/.test(inside)) return;
    scanner.position = close + 1;
  }
}

function skipArgument(scanner: Scanner, bracket: "[" | "{"): boolean {
  const close = scanner.text[scanner.position] === bracket ? scanner.closerOf(scanner.position) : undefined;
  if (close !== undefined) scanner.position = close + 1;
  return close !== undefined;
}
