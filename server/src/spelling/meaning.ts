import type { Misspelling } from "./cascade.js";
import { editDistance } from "./edit-distance.js";
import { Flag, type Lexicon } from "./lexicon/lexicon.js";

/** Parts of words that turn a word into its opposite, or into something easily taken for it. */
const OPPOSITES = [
  ["hyper", "hypo"],
  ["inter", "intra"],
  ["intra", "extra"],
  ["micro", "macro"],
  ["milli", "micro"],
  ["pre", "post"],
  ["pre", "peri"],
  ["ante", "anti"],
  ["endo", "exo"],
  ["supra", "infra"],
  ["ab", "ad"],
  ["af", "ef"],
  ["in", "de"],
  ["in", "ex"],
  ["in", "e"],
  ["uni", "bi"],
  ["ile", "ili"],
  ["ureter", "urethr"],
].flatMap(([one, other]) => [
  [one, other],
  [other, one],
]);
const NEGATING_PREFIXES = ["a", "an", "ab", "un", "non", "in", "im", "ir", "il", "dis"];
const NEGATION = /^(?:no|not|nor|non|none|never|neither|nothing|without|cannot|negative|absent|den(?:y|ies|ied))$|n't$/;

/** Says why a fix could change a number, a unit or a negation, or turn a word into its opposite. */
export function changesMeaning(lexicon: Lexicon, typed: Misspelling, meant: string[], neighbours: string[]): string | undefined {
  const { key, around } = typed;
  const text = meant.join("");
  // An apostrophe or a space leaves every letter as the writer typed it.
  if (text.replaceAll("'", "") === key.replaceAll("'", "") && !neighbours.some((word) => lexicon.is(word, Flag.quantity))) return undefined;
  const words = [...meant, ...neighbours];
  if (words.some((word) => lexicon.is(word, Flag.quantity)) || (around.followsNumber && key.length <= 4)) {
    return "This may be a number or a unit, so it is never changed for you.";
  }
  if (words.some((word) => NEGATION.test(word))) return "This may be a negation, so it is never changed for you.";
  const distance = editDistance(key, text);
  const opposite = [
    ...OPPOSITES.flatMap(([one, other]) => (text.startsWith(one) ? [other + text.slice(one.length)] : [])).filter(
      (word) => lexicon.has(word) && editDistance(key, word) <= distance + 1 && key.slice(0, divergence(text, word) + 1) !== text.slice(0, divergence(text, word) + 1) || lexicon.has(word) && editDistance(key, word) <= distance,
    ),
    ...NEGATING_PREFIXES.map((prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : prefix + text)).filter(
      (word) => word.length > 3 && lexicon.has(word) && editDistance(key, word) <= distance,
    ),
  ][0];
  return opposite && `This is close to both ${text} and ${opposite}, which differ in meaning. Choose the one that you mean.`;
}

/** Where two words first differ. */
function divergence(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index;
}
