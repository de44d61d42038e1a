import { type RuleContext, shared } from "../rule.js";
import type { Definition } from "./definitions.js";
import { STOP_WORDS } from "./long-form.js";

/** Case, hyphens, endings, dialect and small words make no other meaning. */
export function isSameLongForm(first: Definition, second: Definition, context: RuleContext): boolean {
  if (first.long === second.long) return true;
  const [one, other] = [comparable(first, context), comparable(second, context)];
  return one.letters.includes(other.letters) || other.letters.includes(one.letters) || one.stems === other.stems;
}

/** A doubtful definition may be a use in brackets. `Chronic LBP` cannot be compared with `chronic low back pain`. */
export function isComparable({ short, long, isStrained, holdsMore }: Definition): boolean {
  return short.length > 1 && !isStrained && !holdsMore && !/[A-Z]{2}/.test(long);
}

const comparable = shared(({ long }: Definition, { lexicon }) => {
  const words = (long.toLowerCase().match(/\p{L}+/gu) ?? [])
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => lexicon.inDialect(word, "en-US"));
  return {
    letters: words.join("").replaceAll("s", ""),
    stems: words
      .map((word) => word.replace(ENDING, ""))
      .sort()
      .join(" "),
  };
});

const ENDING = /(?<=...)(?:ations?|ions?|ic?al|ies|ing|ed|es|al|ic|[aesy])$/;
