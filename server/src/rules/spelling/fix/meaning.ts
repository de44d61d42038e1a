import type { Misspelling } from "../suggest/cascade.js";
import { editDistance } from "../../../lexicon/edit-distance.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { isNegation, NEGATING_PREFIXES } from "../../../lexicon/negations.js";
import { OPPOSITE_PARTS } from "../../../lexicon/opposites.js";

/** After a number, a word this short is most likely a unit. */
const LONGEST_UNIT = 4;

/** Says why a fix could change a number, a unit or a negation, or turn a word into its opposite. */
export function meaningAtStake(
  lexicon: Lexicon,
  { key, around, neighbours }: Misspelling,
  meant: string[],
): { caution: string; mustShow?: string[] } | undefined {
  const text = meant.join("");
  const words = [...meant, ...neighbours];
  if (words.some((word) => lexicon.is(word, Flag.quantity)) || (around.followsNumber && key.length <= LONGEST_UNIT)) {
    return { caution: "This may be a number or a unit, so it is never changed for you." };
  }
  // An apostrophe leaves every letter as the writer typed it. A space may not: `notable` is not `not able`.
  if (meant.length === 1 && text !== key && text.replaceAll("'", "") === key.replaceAll("'", "")) return undefined;
  if (words.some(isNegation)) {
    return { caution: "This may be a negation, so it is never changed for you." };
  }
  const opposite = oppositeOf(lexicon, key, text);
  if (!opposite) return undefined;
  const caution = `This is close to both ${text} and ${opposite}, which differ in meaning. Choose the one that you mean.`;
  return { caution, mustShow: [opposite] };
}

/** An opposite of the candidate that the writer could as well have meant. */
function oppositeOf(lexicon: Lexicon, key: string, text: string): string | undefined {
  const distance = editDistance(key, text);
  const isWithin = (word: string, edits: number): boolean =>
    Math.abs(word.length - key.length) <= edits && lexicon.has(word) && editDistance(key, word) <= edits;
  for (const [one, other] of OPPOSITE_PARTS.filter(([part]) => text.startsWith(part))) {
    const word = other + text.slice(one.length);
    // Where the slip is in the very part that carries the meaning, an opposite counts from one edit further.
    if (isWithin(word, distance + (key.startsWith(one) ? 0 : 1))) return word;
  }
  return NEGATING_PREFIXES.map((prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : prefix + text)).find(
    (word) => word.length > 3 && isWithin(word, distance),
  );
}
