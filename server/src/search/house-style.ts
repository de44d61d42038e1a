import type { Dialect } from "../lexicon/dialects.js";
import type { WordSource } from "./word-source.js";

/** Whether a text is written in capitals, and is too long to be an abbreviation. */
export function isShouted(text: string): boolean {
  return !/\p{Ll}/u.test(text) && /\p{Lu}{5}/u.test(text) && /\p{Lu}\P{L}+\p{Lu}/u.test(text);
}

/** How a lower-case answer is written in this place. `typed` is what the writer has given of it. */
export function caseFor(left: string, right: string, typed: string, follows: boolean): (text: string) => string {
  if (/\p{Lu}{2}/u.test(typed) || isShouted(left + typed + right)) return (text) => text.toUpperCase();
  const capitalised = typed ? /^\p{Lu}/u.test(typed) : startsSentence(left, right, follows);
  return capitalised ? (text) => text[0].toUpperCase() + text.slice(1) : (text) => text;
}

/** A query such as `* of the` is a fragment, unless it has a stop or follows a sentence. */
function startsSentence(left: string, right: string, follows: boolean): boolean {
  if (/^[\s"“‘(]*$/.test(left)) return follows || /[.?!]["”)]*\s*$/.test(right);
  return /[.?!]["”)]*\s+["“‘(]*$/.test(left) && !ABBREVIATION.test(left);
}

const ABBREVIATION = /(?:\b(?:\p{L}|vs|al|etc|approx|cf|spp?|Dr|Mrs?|Ms|Fig|No))\.\s+$/u;

/** The dialect that most of a text's telling words are in. */
export function dialectOfText(text: string, lexicon: WordSource): Dialect | undefined {
  let britishLead = 0;
  for (const [word] of text.toLowerCase().matchAll(/\p{L}{4,}/gu)) {
    const dialect = lexicon.dialectOf(word);
    if (dialect) britishLead += dialect === "en-GB" ? 1 : -1;
  }
  return britishLead === 0 ? undefined : britishLead > 0 ? "en-GB" : "en-US";
}

/** Joins the spellings of one answer: under the dialect's own, or with no dialect under the likelier. */
export function inOneDialect(
  ranked: [string, number][],
  dialect: Dialect | undefined,
  lexicon: WordSource,
): Map<string, number> {
  const spellings = new Map<string, string>();
  const joined = new Map<string, number>();
  for (const [text, probability] of ranked) {
    const converted = text.replace(/\S+/g, (word) => lexicon.inDialect(word, dialect ?? "en-US"));
    const spelling = spellings.get(converted) ?? (dialect ? converted : text);
    spellings.set(converted, spelling);
    joined.set(spelling, (joined.get(spelling) ?? 0) + probability);
  }
  return joined;
}
