import type { Span } from "../../../prose/span.js";
import type { AcceptedWords } from "../finding.js";
import { keyOf } from "../../../lexicon/key.js";

/** A phrase as it is looked for: what must stand before one of its words, and what after. */
interface Place {
  before: string;
  after: string;
}

const placesByList = new WeakMap<readonly string[], Map<string, Place[]>>();
/** Room for doubled spaces and for accents that are typed as separate marks. */
const SLACK = 16;

/** Whether a word stands inside one of a list's phrases, as `wort` does in `St John's wort`. */
export function phraseCovers({ phrases }: AcceptedWords, prose: string, span: Span, key: string): boolean {
  if (!phrases?.length) return false;
  const places = placesByList.get(phrases) ?? indexPhrases(phrases);
  placesByList.set(phrases, places);
  return (places.get(key) ?? []).some(({ before, after }) => {
    const left = plain(prose.slice(Math.max(0, span.start - before.length - SLACK), span.start));
    const right = plain(prose.slice(span.end, span.end + after.length + SLACK));
    if (!left.endsWith(before) || !right.startsWith(after)) return false;
    return !/\p{L}/u.test(left.charAt(left.length - before.length - 1) + right.charAt(after.length));
  });
}

function indexPhrases(phrases: readonly string[]): Map<string, Place[]> {
  const places = new Map<string, Place[]>();
  for (const phrase of phrases.map(plain)) {
    for (const { 0: word, index } of phrase.matchAll(/\p{L}+(?:'(?!s\b)\p{L}+)*/gu)) {
      const place = { before: phrase.slice(0, index), after: phrase.slice(index + word.length) };
      places.set(word, [...(places.get(word) ?? []), place]);
    }
  }
  return places;
}

function plain(text: string): string {
  return keyOf(text).replace(/[\s‐‑–-]+/g, " ");
}
