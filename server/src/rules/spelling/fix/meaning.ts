import type { Misspelling } from "../suggest/cascade.js";
import { editDistance } from "../../../lexicon/edit-distance.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { isNegation, NEGATING_PREFIXES } from "../../../lexicon/negations.js";
import { CONTRASTING_ENDINGS, OPPOSITE_PARTS } from "../../../lexicon/opposites.js";
import type { Ranked } from "../suggest/ranking.js";

/** After a number, a word this short is most likely a unit. */
const LONGEST_UNIT = 4;
/** A number or a negation stands in the way of a fix until it is a hundred times less likely, in nats. */
const OUT_OF_THE_QUESTION = Math.log(100);

/** Says why a fix could change a number, a unit or a negation, or turn a word into one that means something else. */
export function meaningAtStake(
  lexicon: Lexicon,
  { key, around, neighbours }: Misspelling,
  ranked: Ranked[],
): { caution: string; mustShow?: string[] } | undefined {
  const meant = ranked[0].keys;
  const text = meant.join("");
  const words = ranked
    .filter(({ keys, cost }) => cost - ranked[0].cost < OUT_OF_THE_QUESTION && neighbours.includes(keys.join(" ")))
    .flatMap(({ keys }) => keys)
    .concat(meant);
  if (words.some((word) => lexicon.is(word, Flag.quantity)) || (around.followsNumber && key.length <= LONGEST_UNIT)) {
    return { caution: "This may be a number or a unit, so it is never changed for you." };
  }
  // An apostrophe leaves every letter as the writer typed it. A space may not: `notable` is not `not able`.
  if (meant.length === 1 && text !== key && text.replaceAll("'", "") === key.replaceAll("'", "")) return undefined;
  if (words.some(isNegation)) {
    return { caution: "This may be a negation, so it is never changed for you." };
  }
  const opposite = oppositeOf(lexicon, key, text);
  if (opposite) {
    const caution = `This is close to both ${text} and ${opposite}, which differ in meaning. Choose the one that you mean.`;
    return { caution, mustShow: [opposite] };
  }
  if (!differsByAffix(lexicon, key, text)) return undefined;
  return { caution: `This may be a word of its own, which differs from ${text} in meaning.` };
}

/** An opposite of the candidate that the writer could as well have meant. */
function oppositeOf(lexicon: Lexicon, key: string, text: string): string | undefined {
  const distance = editDistance(key, text);
  const isWithin = (word: string, edits: number): boolean =>
    Math.abs(word.length - key.length) <= edits &&
    lexicon.has(word) &&
    !lexicon.is(word, Flag.name) &&
    editDistance(key, word) <= edits;
  for (const [one, other] of OPPOSITE_PARTS.filter(([part]) => text.startsWith(part))) {
    const word = other + text.slice(one.length);
    // Where the slip is in the very part that carries the meaning, an opposite counts from one edit further.
    if (isWithin(word, distance + (key.startsWith(one) ? 0 : 1))) return word;
  }
  const negated = NEGATING_PREFIXES.map((prefix) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : prefix + text,
  );
  return [...negated, ...withOtherEndings(text)].find((word) => word.length > 3 && isWithin(word, distance));
}

/** Whether the typed word is the candidate with another prefix or ending that has a meaning, as `-otomy` for `-ostomy`. */
function differsByAffix(lexicon: Lexicon, key: string, text: string): boolean {
  // `aablation` negates nothing, and nor does `aand`.
  const negates = (word: string, base: string): boolean =>
    base.length > LONGEST_UNIT &&
    NEGATING_PREFIXES.some((prefix) => word === prefix + base && !(prefix === "a" && /^[aeiou]/.test(base)));
  if (negates(key, text) || negates(text, key) || withOtherEndings(text).includes(key)) return true;
  if (OPPOSITE_PARTS.some(([one, other]) => text.startsWith(one) && key === other + text.slice(one.length)))
    return true;
  // Two combining forms on one word, as `ureterocele` and `urethrocele` are.
  const isPart = (part: string): boolean => part.length > 2 && lexicon.wordParts.get(part) !== undefined;
  for (let shared = LONGEST_UNIT; key.length > shared && key.slice(-shared) === text.slice(-shared); shared++) {
    if (
      key !== text &&
      isPart(key.slice(0, -shared)) &&
      isPart(text.slice(0, -shared)) &&
      lexicon.has(key.slice(-shared))
    )
      return true;
  }
  return false;
}

function withOtherEndings(word: string): string[] {
  return CONTRASTING_ENDINGS.flatMap((endings) => {
    const own = endings.find((ending) => word.endsWith(ending));
    return own ? endings.filter((other) => other !== own).map((other) => word.slice(0, -own.length) + other) : [];
  });
}
