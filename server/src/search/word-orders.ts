import { inCaseOf, shapeOf } from "../lexicon/casing.js";
import type { WordSource } from "./word-source.js";

/** Each order of some words once, the writer's own first. A sentence's capital stays at its start, as do the commas. */
export function wordOrders(
  { words, joins }: { words: string[]; joins: string[] },
  left: string,
  lexicon: WordSource,
): string[] {
  const [first, ...rest] = words;
  const isTitle = rest.every((word) => shapeOf(word) !== "lower");
  const opensSentence = !isTitle && /^\p{Lu}/u.test(first) && /(?:^|[.?!:]\s)[^\p{L}\p{N}]*$/u.test(left);
  const head = /^\p{L}+/u.exec(first)?.[0] ?? "";
  const isOrdinary =
    shapeOf(head) === "capitalised" && lexicon.has(head) && head !== "I" && lexicon.form(head) === head.toLowerCase();
  const plain = opensSentence && isOrdinary ? [first[0].toLowerCase() + first.slice(1), ...rest] : words;
  return permutations(plain).map(([opener, ...others]) =>
    others.reduce((text, word, index) => text + joins[index] + word, opensSentence ? inCaseOf("Aa", opener) : opener),
  );
}

function permutations(words: string[]): string[][] {
  if (words.length < 2) return [words];
  return [...new Set(words)].flatMap((word) =>
    permutations(words.toSpliced(words.indexOf(word), 1)).map((rest) => [word, ...rest]),
  );
}
