import { shapeOf } from "../../../lexicon/casing.js";
import { keyOf } from "../../../lexicon/key.js";
import type { Lexicon } from "../../../lexicon/lexicon.js";
import type { Surroundings } from "../surroundings.js";
import type { Usage } from "../usage.js";
import { whyNotProse } from "./not-prose.js";

/** `Gray`, `Storey` and `Harbor` are surnames. No longer word is, nor any with a British `ae` or `oe`. */
const LONGEST_SURNAME = 6;
/** The rest of a name such as `Centers for Disease Control`. */
const NAME_GOES_ON = /^(?:['’]s)?[ -](?:(?:of|for|and|on|in|the|&) ){0,2}\p{Lu}\p{Ll}/u;
const NAME_BEGAN = /\p{Lu}\p{Ll}+ (?:(?:of|for|and|on|in|the|&) ){0,2}$/u;

/** Says why a word of the other dialect keeps its spelling unless the writer changes it. */
export function whyKeepDialect(lexicon: Lexicon, word: string, around: Surroundings, usage: Usage): string | undefined {
  const reason = whyNotProse(around, usage);
  if (reason || !mayBeName(lexicon, word, around)) return reason;
  return "This may be part of a name, so it is not changed for you.";
}

function mayBeName(lexicon: Lexicon, word: string, around: Surroundings): boolean {
  const shape = shapeOf(word);
  if (shape === "lower") return false;
  const key = keyOf(word);
  const mayBeSurname = key.length <= LONGEST_SURNAME && !/[ao]e/.test(key + lexicon.counterpart(key));
  if (mayBeSurname && lexicon.association(key, around.next) < 2) return true;
  // In capitals it may be a trial's name, unless it is a heading.
  if (shape === "upper")
    return /\p{Ll}/u.test(around.previousWord ?? around.nextWord ?? "") || NAME_BEGAN.test(around.before);
  return !around.startsSentence || NAME_GOES_ON.test(around.after);
}
