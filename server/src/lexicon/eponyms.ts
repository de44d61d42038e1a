import { editDistance, wordsWithin } from "./edit-distance.js";
import { indexOfHash } from "./tables.js";
import { Flag, type Lexicon } from "./lexicon.js";
import { soundKey } from "./sound-key.js";

/** Shorter names are all one letter from another. */
const SHORTEST_EPONYM = 5;

/** The well-known eponyms that a name may be a slip for, wherever it stands. */
export function eponymsNear(lexicon: Lexicon, key: string): string[] {
  if (key.length < SHORTEST_EPONYM) return [];
  // `Africa` and `Africans` are no slips for `African`.
  const isRelated = (name: string): boolean =>
    lexicon.is(key, Flag.general) && (key.startsWith(name) || name.startsWith(key));
  return wordsWithin(lexicon.eponyms, key, 2, 1).filter((name) => isMistakenFor(key, name) && !isRelated(name));
}

/** Of those, the one that a term has between these neighbours, where no term has the name that was typed. */
export function eponymMeant(
  lexicon: Lexicon,
  key: string,
  near: string[],
  { previous, next }: { previous?: string; next?: string },
): string | undefined {
  const isInTerm = (name: string): boolean =>
    [previous && `${previous} *`, next && `* ${next}`].some(
      (place) => place && indexOfHash(lexicon.files.terms, `${name}: ${place}`) >= 0,
    );
  return isInTerm(key) ? undefined : near.find(isInTerm);
}

/** One letter apart, or two if the names sound the same. */
export function isMistakenFor(key: string, name: string): boolean {
  if (Math.min(key.length, name.length) < SHORTEST_EPONYM || Math.abs(key.length - name.length) > 2) return false;
  const distance = editDistance(key, name);
  return distance === 1 || (distance === 2 && soundKey(key) === soundKey(name));
}
