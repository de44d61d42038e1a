import type { Span } from "./span.js";

/** The sentences of a text without markup, each without the space around it or the bullet before it. */
export function splitSentences(plain: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const close = (end: number): void => {
    const raw = plain.slice(start, end);
    const body = raw.trimStart().replace(LIST_MARKER, "");
    if (body.trim()) sentences.push({ start: end - body.length, end: start + raw.trimEnd().length });
    start = end;
  };
  for (const { index, 0: match } of plain.matchAll(POSSIBLE_END)) {
    const end = index + match.length;
    PLAINLY_ENDS.lastIndex = index;
    if (PLAINLY_ENDS.test(plain)) {
      close(end);
      continue;
    }
    if (match === "." && index - start < REACH && ITEM_NUMBER.test(plain.slice(start, index))) continue;
    const before = plain.slice(Math.max(0, index - REACH), index);
    const after = plain.slice(end, end + REACH);
    if (/^[\r\n]/.test(match) ? endsAtLineEnd(before, after) : endsAtStop(before, match, after)) close(end);
  }
  close(plain.length);
  return sentences;
}

const POSSIBLE_END = /(?<![.?!…])[.?!…]+["'”’)\]]*(?=\s)|\r\n?|\n/g;
/** Most ends need no closer look: a blank line, and a stop after a word that is longer than any abbreviation. */
const PLAINLY_ENDS = /\n\n|(?<=[a-z]{7})\.\s/y;
const LIST_MARKER = /^[ \t]*(?:[-+•◦▪‣–]|\d{1,3}[.)]|\(?[a-z]\))[ \t]+/;
/** A list may run on in one line: `Impression: 1. Colitis. 2. A cyst.` */
const ITEM_NUMBER = /^\s*(?:\d{1,3}|\p{Lu}[\p{L} /&-]{1,30}:[ \t]+1)$/u;
/** It is matched backwards from where it is set, which costs far less than a search. */
const WORD_BEFORE = /(?<=([\p{L}\d.]*))/uy;
/** A star may be a wildcard and `#` a fracture, so these open a sentence and stay in it. */
const KEPT_BULLET = /^[ \t]*(?:\*[ \t]|#)/;
const LABEL = /^[ \t]*\p{Lu}[\p{L} /&-]{1,30}:\s/u;

/** How far to either side of a possible end its evidence lies. */
const REACH = 64;

/** Editors wrap at 72 columns or more, so a line much shorter than that was ended on purpose. */
const SHORT_LINE = 50;

/** Abbreviations that something always follows. */
const LEADING = wordSet("Dr Drs Mr Mrs Ms Mx Prof St Sr Rev e.g E.g eg i.e I.e ie vs cf viz approx incl esp resp");
/** Abbreviations that a number follows, and which are otherwise words or units that may end a sentence. */
const BEFORE_NUMBER = wordSet(
  "fig figs eq no nos vol p pp ref refs tab ch sec ca c al max min jan feb mar apr jun jul aug sep sept oct nov dec",
);
/** Abbreviations that end a sentence only if a capital follows. */
const TRAILING = wordSet(
  "etc al sp spp var subsp inc ltd co dept pt pts hx dx tx rx hr hrs wk wks mo yr yrs tabs cap caps inj sol " +
    "mg mcg g kg ml oz lb lbs tsp tbsp bid tid qid qd qhs prn po",
);
/** Words after which a single capital is a name for something, not an initial. */
const TAKES_A_LETTER = /\b(?:vitamin|hepatitis|hep|type|group|factor|protein|class|grade|stage|influenza|arm) $/i;
const CONTINUES = /(?:,|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|was|with))[ \t]*$/;

function endsAtStop(before: string, stop: string, after: string): boolean {
  const next = after.trimStart();
  const startsSmall = /^\p{Ll}+(?![\p{L}\d])/u.test(next);
  if (stop !== ".") return !startsSmall || /^[?!]+$/.test(stop);
  WORD_BEFORE.lastIndex = before.length;
  const word = WORD_BEFORE.exec(before)![1];
  const earlier = before.slice(0, before.length - word.length);
  const lower = word.toLowerCase();
  if (LEADING.has(word) || lower === "dr") return false;
  if (/^\d{1,3}$/.test(word) && /(?:^|[\r\n])[ \t]*$/.test(earlier)) return false;
  if (BEFORE_NUMBER.has(lower) && /^[\d(]/.test(next)) return false;
  if (/^\p{Lu}$/u.test(word)) return !startsSmall && TAKES_A_LETTER.test(earlier);
  if (TRAILING.has(lower) || /^(?:\p{L}{1,2}\.)*\p{L}$/u.test(word)) return !startsSmall && /^["“]?\p{L}/u.test(next);
  // Patients often write with no capitals, so a small letter after an ordinary word still starts a sentence.
  return true;
}

function endsAtLineEnd(before: string, after: string): boolean {
  if (/^[ \t]*[\r\n]/.test(after) || LIST_MARKER.test(after) || KEPT_BULLET.test(after) || LABEL.test(after)) {
    return true;
  }
  const line = before.slice(Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1);
  if (!/^[ \t]*\p{Lu}/u.test(after) || CONTINUES.test(line) || line.trimEnd().endsWith(".")) return false;
  return line.length < SHORT_LINE || line.trimEnd().endsWith(":");
}

function wordSet(words: string): Set<string> {
  return new Set(words.split(" "));
}
