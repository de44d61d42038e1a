import type { Span } from "../../../prose/span.js";
import type { AcceptedWords } from "../flagged-word.js";
import { keyOf } from "../../../lexicon/key.js";

/** A list's phrases, and for each word in them, how many characters stand before it and after it in any of them. */
interface Index {
  phrases: Set<string>;
  reaches: Map<string, { before: number[]; after: number[] }>;
}

const indexByList = new WeakMap<readonly string[], Index>();
/** Room for doubled spaces and for accents that are typed as separate marks. */
const SLACK = 16;

/** Whether a word stands inside one of a list's phrases, as `wort` does in `St John's wort`. */
export function phraseCovers({ phrases }: AcceptedWords, prose: string, span: Span, key: string): boolean {
  if (!phrases?.length) return false;
  const index = indexByList.get(phrases) ?? indexPhrases(phrases);
  indexByList.set(phrases, index);
  const reach = index.reaches.get(key);
  if (!reach) return false;
  const left = plain(prose.slice(Math.max(0, span.start - Math.max(...reach.before) - SLACK), span.start));
  const right = plain(prose.slice(span.end, span.end + Math.max(...reach.after) + SLACK));
  const starts = reach.before.map((length) => left.length - length).filter((at) => at >= 0 && !isLetter(left, at - 1));
  const ends = reach.after.filter((at) => at <= right.length && !isLetter(right, at));
  return starts.some((start) => ends.some((end) => index.phrases.has(left.slice(start) + key + right.slice(0, end))));
}

/** A longer line is a pasted paragraph, and the work for each of its words would grow with its square. */
const LONGEST_PHRASE = 1000;

function indexPhrases(entries: readonly string[]): Index {
  const phrases = new Set(entries.filter(({ length }) => length <= LONGEST_PHRASE).map(plain));
  const reaches: Index["reaches"] = new Map();
  for (const phrase of phrases) {
    for (const { 0: word, index } of phrase.matchAll(/\p{L}+(?:'(?!s\b)\p{L}+)*/gu)) {
      const reach = reaches.get(word) ?? { before: [], after: [] };
      reaches.set(word, reach);
      const rest = phrase.length - index - word.length;
      if (!reach.before.includes(index)) reach.before.push(index);
      if (!reach.after.includes(rest)) reach.after.push(rest);
    }
  }
  return { phrases, reaches };
}

function isLetter(text: string, at: number): boolean {
  return /\p{L}/u.test(text.charAt(at));
}

function plain(text: string): string {
  return keyOf(text).replace(/[\s‐‑–-]+/g, " ");
}
