import { isMistakenFor } from "../../server/src/lexicon/eponyms.js";
import { keyOf } from "../../server/src/lexicon/key.js";
import { extractedRows, writtenWords } from "./committed-sources.js";
import type { Vocabulary } from "./vocabulary.js";

export interface Eponyms {
  /** Each name's places, such as `* sarcoma`. */
  places: Map<string, string[]>;
  /** The names that other sources confirm, and so may be offered in place of another. */
  wellKnown: string[];
}

/** The terms hold misspelled eponyms too. A name that no other source has gives way to a near one in the same place. */
export function gatherEponyms(vocabulary: Vocabulary): Eponyms {
  const confirmed = new Set([
    ...["diseases", "phenotypes", "icd-10-cm"].flatMap((name) => extractedRows(name).map(([word]) => keyOf(word))),
    ...extractedRows("word-counts").flatMap(([form, , , , medical]) => (Number(medical) > 2 ? [keyOf(form)] : [])),
    ...writtenWords("terms").map(keyOf),
  ]);
  const places = new Map(extractedRows("eponyms").map(([name, ...rest]) => [keyOf(name), rest]));
  // The terms have `Person` and `Brain` with capitals too, but prose mostly has them without.
  const ordinary = new Set(extractedRows("word-counts").map(([usualForm]) => usualForm));
  const wellKnown = [...places.keys()].filter((key) => confirmed.has(key) && vocabulary.has(key) && !ordinary.has(key));
  for (const [key, own] of places) {
    if (confirmed.has(key)) continue;
    const rivals = wellKnown.filter((other) => other[0] === key[0] && isMistakenFor(key, other));
    places.set(
      key,
      own.filter((place) => !rivals.some((rival) => places.get(rival)!.includes(place))),
    );
  }
  return { places, wellKnown };
}
