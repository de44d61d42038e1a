import type { Span } from "../prose/span.js";
import { once } from "../memo.js";
import { UserError } from "../user-error.js";

/** Reads a query: plain text with one operator. A backslash makes the next `* [ ] { } #` literal. */
export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new UserError(`A query holds at most ${MAX_QUERY_LENGTH} characters, and this one has ${text.length}.`);
  }
  const unescaped = text.replace(ESCAPE, "\0\0");
  const matches = [...unescaped.matchAll(operatorPattern())];
  if (matches.length === 0) throw new UserError(whyNoOperator(unescaped));
  if (matches.length > 1) {
    throw new UserError(
      `A query takes one wildcard or operator, and this one has ${matches.length}. ` +
        "Put a backslash before a *, [, { or # that is only text.",
    );
  }
  const span = { start: matches[0].index, end: matches[0].index + matches[0][0].length };
  return {
    left: text.slice(0, span.start).replace(ESCAPE, "$1"),
    right: text.slice(span.end).replace(ESCAPE, "$1"),
    span,
    operator: readOperator(matches[0][0].normalize("NFC")),
  };
}

export interface Query {
  left: string;
  right: string;
  /** The operator's place in the query. */
  span: Span;
  operator: Operator;
}

export type Operator =
  | { kind: "gap"; words: number }
  | { kind: "shape"; prefix: string; suffix: string }
  | { kind: "choice"; words: string[] }
  /** `joins` stand between the words, and stay where they are. */
  | { kind: "order"; words: string[]; joins: string[] }
  | { kind: "synonym"; word: string };

export const MAX_QUERY_LENGTH = 1000;
const MAX_GAP_WORDS = 3;
const MAX_CHOICES = 20;
/** Five words have 120 orders, and six have 720. */
const MAX_ORDERED_WORDS = 5;

const ESCAPE = /\\([*[\]{}#])/g;
const LETTERS = String.raw`[\p{L}\p{M}]`;
const WORD = String.raw`\p{L}[\p{L}\p{M}\p{N}'’-]*`;
/** Brackets that hold figures or one word, as in `[95% CI 1.2]` and `[12]`, are text. */
const LIST = String.raw`\s*(?:${WORD}|\*)(?:[\s,]+(?:${WORD}|\*))+\s*`;
const operatorPattern = once(
  () =>
    new RegExp(
      [
        String.raw`\[${LIST}\]`,
        String.raw`\{${LIST}\}`,
        String.raw`(?<![\p{L}\p{N}])#${WORD}`,
        String.raw`(?<![\p{L}\p{M}\p{N}*])(?:\*(?:\s+\*)*|(?:${LETTERS}*\*${LETTERS}+|${LETTERS}+\*))(?![\p{L}\p{M}\p{N}*])`,
      ].join("|"),
      "gu",
    ),
);

function readOperator(typed: string): Operator {
  if (typed.startsWith("#")) return { kind: "synonym", word: typed.slice(1) };
  if (/^[[{]/.test(typed)) return readList(typed);
  const pieces = typed.split("*");
  if (/\p{L}/u.test(typed)) return { kind: "shape", prefix: pieces[0], suffix: pieces[1] };
  const words = pieces.length - 1;
  if (words > MAX_GAP_WORDS) {
    throw new UserError(`A query asks for at most ${MAX_GAP_WORDS} words in a row, and this one has ${words} stars.`);
  }
  return { kind: "gap", words };
}

function readList(typed: string): Operator {
  if (typed.includes("*")) throw new UserError("A list in [ ] or { } holds words only, and cannot hold a *.");
  const list = typed.slice(1, -1).trim();
  return typed.startsWith("[") ? choiceOf(list) : orderOf(list);
}

/** Alternatives are parted by commas where there are any, else by slashes, else by spaces. */
export function choiceOf(list: string): Operator {
  const separator = CHOICE_SEPARATORS.find((each) => each.test(list)) ?? /\s+/;
  const words = list
    .split(separator)
    .map((choice) => choice.trim().replace(/\s+/g, " "))
    .filter(Boolean);
  if (words.length > MAX_CHOICES) {
    throw new UserError(`[ ] takes at most ${MAX_CHOICES} words, and this list has ${words.length}.`);
  }
  return { kind: "choice", words };
}

export function orderOf(list: string): Operator {
  const words = list.split(JOIN);
  if (words.length > MAX_ORDERED_WORDS) {
    throw new UserError(`{ } takes at most ${MAX_ORDERED_WORDS} words, and this list has ${words.length}.`);
  }
  return { kind: "order", words, joins: list.match(JOIN) ?? [] };
}

/** A sign between two digits belongs to a number. */
const CHOICE_SEPARATORS = [/(?<!\d),|,(?!\d)|[;|]/, /(?<!\d)\/|\/(?!\d)/];
const JOIN = /(?:\s|(?<!\d)[,;:]|[,;:](?!\d))+/g;

const FAULTS: [RegExp, string][] = [
  [/^\s*$/, "The query is empty. Put a * where a word is missing."],
  [/\[[^\]]*$/, "A [ is never closed. Write the words to choose from as [of with by]."],
  [/\{[^}]*$/, "A { is never closed. Write the words to put in order as {a b c}."],
  [/^[^[]*\]/, "A ] has no [ before it."],
  [/^[^{]*\}/, "A } has no { before it."],
  [/\*\*/, "Put a space between stars: * * asks for two words."],
  [/\*\p{L}+\*/u, "A word's shape takes one star, as in hyper*, *itis or c*itis."],
  [/\*/, "A * that touches a number is no wildcard. Put a space between them."],
  [/[[{]/, "A list in [ ] or { } needs two words or more, with spaces between them."],
  [/#/, "A # needs a word right after it, as in #severe."],
];

function whyNoOperator(text: string): string {
  const fault = FAULTS.find(([pattern]) => pattern.test(text));
  return fault?.[1] ?? "The query has no wildcard. Put a * where a word is missing.";
}
