import { Flag } from "../../server/src/lexicon/lexicon.js";
import { NearWordSearch } from "../../server/src/lexicon/near-words.js";
import { likelySlips } from "../../server/src/lexicon/slips.js";
import { writtenPairs, writtenWords } from "./committed-sources.js";
import { encodeTrie } from "./encode.js";
import { commonMisspellings } from "./packaged-sources.js";
import { type Entry, Trust, type Vocabulary } from "./vocabulary.js";

/** A word this rare explains no slip, so leaving it out of the search only saves time. */
const LEAST_TARGET_FREQUENCY = 2e-8;
/** Lexicographers chose its words, so each is weighed as if it were at least this common, in nats. */
const SPECIALIST_COST = 17;
const LONGEST_SHORT_WORD = 4;
const LONG_WORD = 9;
const COMMON_FREQUENCY = 1e-4;
const LEAST_CONTRACTION_FREQUENCY = 2e-6;
/** Web pages lose the space after a link, so the corpora have words such as `diabetesis`. */
const RUN_TOGETHER = [/(?:a|is|are|and|or|to|in|of|for|the|can|may|with)$/, /^(?:the|and|of|with)/];

/**
 * Drops the misspellings that the sources hold. A word stays if a vetted source has it, or SPECIALIST and another.
 * Otherwise it must be neither a known misspelling nor a likely slip for a much commoner word.
 */
export function clean(vocabulary: Vocabulary, doubtful: Set<string>, edits: Uint8Array): void {
  for (const misspelling of commonMisspellings().keys()) {
    doubtful.delete(misspelling);
    const entry = vocabulary.get(misspelling);
    if (entry && entry.trust < Trust.vetted) vocabulary.delete(misspelling);
  }
  for (const misspelling of writtenWords("misspellings")) {
    doubtful.delete(misspelling);
    vocabulary.delete(misspelling);
  }
  for (const [shorthand] of writtenPairs("shorthand")) doubtful.delete(shorthand);
  for (const [key, entry] of vocabulary) {
    // `dont` and `thats`, but not `cant` and `wont`, nor the plural of a name.
    const bare = key.replace("'", "");
    if (bare !== key && entry.frequency > LEAST_CONTRACTION_FREQUENCY && !(vocabulary.flagsOf(bare) & Flag.general)) {
      vocabulary.delete(bare);
      doubtful.delete(bare);
    }
    if (
      entry.trust === Trust.none &&
      RUN_TOGETHER.some((ending) => vocabulary.flagsOf(key.replace(ending, "")) & Flag.general)
    ) {
      vocabulary.delete(key);
    }
  }

  dropWronglyDoubled(vocabulary, doubtful);

  const targets = [...vocabulary].filter(
    ([, { frequency, flags }]) => frequency > LEAST_TARGET_FREQUENCY && (!(flags & Flag.name) || flags & Flag.medical),
  );
  const search = new NearWordSearch(encodeTrie(targets), edits);
  for (const [key, entry] of vocabulary) {
    if (isBeyondDoubt(key, entry)) continue;
    const cost = Math.min(-Math.log(entry.frequency), entry.isInSpecialist ? SPECIALIST_COST : Infinity);
    const mayBeTwoWords = entry.trust < Trust.agreed && isTwoCommonWords(vocabulary, key);
    if (!mayBeTwoWords && likelySlips(search, key, cost).length === 0) continue;
    vocabulary.delete(key);
    // With a capital, or beside the right neighbour, it may yet be right.
    doubtful.add(key);
  }
}

/** `dessication` is in several lists, and `desiccation` is too rare to outweigh it. A doubled `l` may be British. */
function dropWronglyDoubled(vocabulary: Vocabulary, doubtful: Set<string>): void {
  const undoubled = (key: string): string => key.replace(/([^aeioul])\1/g, "$1");
  const sound = new Map([...vocabulary].flatMap(([key, entry]) => (isSound(entry) ? [[undoubled(key), key]] : [])));
  for (const key of [...vocabulary.keys(), ...doubtful]) {
    const entry = vocabulary.get(key);
    const twin = sound.get(undoubled(key));
    // Where two parts meet, as in `transsphenoidal`, both spellings are in use.
    if (!twin || key.length < LONG_WORD || /^trans|rh/.test(key)) continue;
    if (entry && (isSound(entry) || entry.frequency >= vocabulary.get(twin)!.frequency)) continue;
    // A further doubled letter is often a variant, as in `annuloplasty` and `benefitted`.
    if (key.length > twin.length || (key.length < twin.length && (entry?.trust ?? 0) >= Trust.vetted)) continue;
    vocabulary.delete(key);
    doubtful.delete(key);
  }
}

function isSound({ flags, isInSpecialist, isWritten }: Entry): boolean {
  return Boolean(isInSpecialist || isWritten || flags & (Flag.general | Flag.drug | Flag.name));
}

/** The other lists copy from one another, so their agreeing says little. Short words are near common ones by chance. */
function isBeyondDoubt(key: string, { trust, isInSpecialist, flags }: Entry): boolean {
  if (trust >= Trust.vetted) return true;
  if (flags & Flag.name) return trust >= Trust.agreed;
  return isInSpecialist === true && trust >= Trust.agreed + (key.length > LONGEST_SHORT_WORD ? 0 : Trust.listed);
}

/** As `ofthe` and `heartrate` are. The checker knows which of these pairs are phrases. */
function isTwoCommonWords(vocabulary: Vocabulary, key: string): boolean {
  const isCommon = (part: string): boolean => (vocabulary.get(part)?.frequency ?? 0) > COMMON_FREQUENCY;
  for (let at = 2; at < key.length - 1; at++) if (isCommon(key.slice(0, at)) && isCommon(key.slice(at))) return true;
  return false;
}
