import type { Span } from "../../prose/span.js";
import { precededBy } from "../neighbours.js";
import { matchLongForm } from "./long-form.js";

/** Each `long form (LF)`, `LF (long form)` and `(long form, LF)`, and each entry of a list such as `LF, long form`. */
export function definitionsIn(text: string): Definition[] {
  const bracketed = [...text.matchAll(BRACKETS)].flatMap((match) => inBrackets(text, match) ?? []);
  const taken = new Set(bracketed.map(({ start }) => start));
  const listed = [...text.matchAll(ENTRY)].flatMap((match) => inList(text, match.index + match[0].length) ?? []);
  return [...bracketed, ...listed.filter(({ start }) => !taken.has(start))].sort((a, b) => a.start - b.start);
}

/** Its span is the short form's. */
export interface Definition extends Span, LongForm {
  short: string;
  /** Both forms, with their brackets. */
  whole: Span;
  /** The brackets hold something else too, as in `(HF; n = 12)`. */
  holdsMore?: boolean;
  /** In a list of abbreviations, or the note under a table. */
  isListed?: boolean;
}

interface LongForm {
  long: string;
  /** It has words that give no letter. */
  isStrained: boolean;
}

function inBrackets(text: string, { index, 1: inside }: RegExpExecArray): Definition | undefined {
  const end = index + inside.length + 2;
  const cut = inside.search(/[;,:]\s|;/);
  const first = cut < 0 ? inside : inside.slice(0, cut);
  // Most brackets hold a citation or a result.
  if (!/[A-Za-z]/.test(first) || /[=<>±]/.test(first)) return undefined;
  const before = text.slice(Math.max(0, index - REACH), index);
  const define = (short: string, start: number, { long, isStrained }: LongForm, from: number): Definition => ({
    short,
    long: long.replace(/\s+/g, " "),
    isStrained,
    start,
    end: start + short.length,
    whole: { start: from, end },
    holdsMore: first !== inside,
  });

  const short = first.replace(/^[\s"“‘']|[\s"”’']$/g, "");
  if (isShortForm(short) && followsWord(text, index)) {
    const form = longFormEnding(short, before);
    // In a list such as "hormone levels (FSH, LH)" the letters of the first item may be found by chance.
    if (form && !(form.isStrained && /^, [A-Z]/.test(inside.slice(first.length)))) {
      const from = index - before.length + before.lastIndexOf(form.long);
      return define(short, index + 1 + first.indexOf(short), form, from);
    }
  }
  const word = wordBefore(text, index);
  const spelledOut = word && wholeLongForm(word, first);
  if (spelledOut) return define(word, index - 1 - word.length, spelledOut, index - 1 - word.length);
  const last = /^[;,] ([^\s;,]{2,12})(?:$|[;,] (?![A-Z]))/.exec(inside.slice(first.length))?.[1];
  const form = last && /[ -]|^[a-z]/.test(first) && isAbbreviation(last) && longFormEnding(last, first);
  return form ? define(last, index + first.length + 3, form, index) : undefined;
}

function wordBefore(text: string, offset: number): string | undefined {
  WORD_BEFORE.lastIndex = offset;
  return WORD_BEFORE.exec(text)?.[1];
}

function inList(text: string, index: number): Definition | undefined {
  LISTED.lastIndex = index;
  const [entry, short, phrase] = LISTED.exec(text) ?? [];
  if (!entry) return undefined;
  const form = wholeLongForm(short, phrase);
  const whole = { start: index, end: index + entry.length };
  return form && { short, ...form, start: index, end: index + short.length, whole, isListed: true };
}

function wholeLongForm(short: string, phrase: string): LongForm | undefined {
  const form =
    isAbbreviation(short) && !/^(?:see|e\.g|i\.e)\b/.test(phrase) ? longFormEnding(short, phrase) : undefined;
  return form?.long === phrase.trim() ? form : undefined;
}

function longFormEnding(short: string, text: string): LongForm | undefined {
  const phrase = text.split(PHRASE_END).at(-1)!;
  const match = matchLongForm(short, phrase);
  if (!match) return undefined;
  const { start: matched, isStrained } = match;
  const start = matched - (LOCANTS.exec(phrase.slice(Math.max(0, matched - 24), matched))?.[0].length ?? 0);
  const long = phrase.slice(start).replace(/[\s,"”’']+$/, "");
  const isBalanced = /^[^()[\]]*(?:[([][^()[\]]*[)\]][^()[\]]*)*$/.test(long);
  const repeatsIt = short.length > 1 && long.split(/[\s-]/).includes(short);
  const isLong = long.length > short.length + 1 && /\p{L}{3}/u.test(long);
  return isBalanced && isLong && !repeatsIt ? { long, isStrained } : undefined;
}

/** Outside brackets, only its capitals tell a short form from a word. */
function isAbbreviation(word: string): boolean {
  return hasCapitals(word) && isShortForm(word);
}

function isShortForm(short: string): boolean {
  return short.length <= LONGEST_SHORT_FORM && SHORT_FORM.test(short) && !NO_SHORT_FORM.test(short);
}

export function hasCapitals(word: string): boolean {
  return /.\p{Lu}|\p{Lu}.*\d/u.test(word);
}

const REACH = 160;
const LONGEST_SHORT_FORM = 14;

/** Brackets may hold more pairs, as in `(O(2))`, and those are read on their own too. */
const BRACKETS = /[([](?=((?:[^()[\]]|[([][^()[\]]{1,24}[)\]]){1,160})[)\]])/g;
const WORD_BEFORE = /(?<=(?<![\p{L}\d-])([\p{L}\d-]{2,12})\s)/uy;
const followsWord = precededBy(/\s|[a-z]{4}/);
const PHRASE_END = /[;:!?=]\s|\.\s+(?=\p{Lu})|\n\s*\n/u;

/** A chemical's name starts with its positions, as in `2,4-dinitrophenol`. */
const LOCANTS = /(?<![^\s([])(?:[\d,'′]+-|(?:\d+ ?)?(?:alpha|beta|gamma|[αβγ])-)+$/;

const SHORT_FORM = /^(?=.*\p{L})[\p{L}\d[][^\s=<>%±]*(?: [^\s=<>%±]+){0,2}$/u;
/** A plain word or two, an amount, a pointer to a figure, or the mark of an item. */
const NO_SHORT_FORM =
  /^(?:\p{L}?\p{Ll}{5,}|\p{L}\p{Ll}+ \p{L}?\p{Ll}+|[\d.,–-]+ .*|[\d.]+\p{Ll}+|(?:[Ff]ig|[Tt]ab|[Gg]roup|see).*\s.*|(?:e\.g|i\.e)\b.*|[a-z]|[ivx]+)$/u;

/** Where an entry of a list may start, and the entry. */
const ENTRY = /(?:^|\n)[ \t]{0,8}(?=\w[a-z]{0,6}-?[A-Z\d])|[;.:\t](?= ?\w[a-z]{0,6}-?[A-Z\d]) ?/g;
const LISTED =
  /([\w/-]{2,12})(?:[,:] | ?= ?| [–—-] |\t| indicates | denotes | ?\n\n[\n ]{0,4})([^\s\d][^;.:=\n\t]{3,100})(?=[;.\n]|$)/y;
