import { basesOf, derive } from "../../../lexicon/derivation.js";
import { wordsWithin } from "../../../lexicon/edit-distance.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";

const SHORTEST_BASE = 5;
const LONGEST_PART = 12;

/** The words that no list has but the checker derives, and whose base is one edit from what was typed in its place. */
export function derivedWordsNear(lexicon: Lexicon, key: string): string[] {
  const basesNear = (typed: string): string[] =>
    typed.length < SHORTEST_BASE
      ? []
      : wordsWithin(lexicon.words, typed, 1).filter((base) => !lexicon.is(base, Flag.name));
  const found: string[] = [];
  for (let length = 2; length <= Math.min(LONGEST_PART, key.length - SHORTEST_BASE); length++) {
    const part = key.slice(0, length);
    if (lexicon.wordParts.get(part) !== undefined)
      found.push(...basesNear(key.slice(length)).map((base) => part + base));
  }
  for (const typedBase of basesOf(key)) {
    const stemLength = [...typedBase].findLastIndex((_, index) => key.startsWith(typedBase.slice(0, index + 1))) + 1;
    const baseEnding = typedBase.slice(stemLength);
    for (const base of basesNear(typedBase).filter((word) => word.endsWith(baseEnding))) {
      found.push(base.slice(0, base.length - baseEnding.length) + key.slice(stemLength));
    }
  }
  return found.filter((word) => !lexicon.has(word) && derive(lexicon, word));
}
