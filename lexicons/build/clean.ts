import { Flag } from "../../server/src/lexicon/lexicon.js";
import { NearWordSearch } from "../../server/src/lexicon/near-words.js";
import { likelySlips } from "../../server/src/lexicon/slips.js";
import { writtenPairs } from "./committed-sources.js";
import { encodeTrie } from "./encode.js";
import { commonMisspellings } from "./packaged-sources.js";
import { Trust, type Vocabulary } from "./vocabulary.js";

/** A word this rare explains no slip, so leaving it out of the search only saves time. */
const LEAST_TARGET_FREQUENCY = 2e-8;
const COMMON_FREQUENCY = 1e-4;
const LEAST_CONTRACTION_FREQUENCY = 2e-6;
/** Web pages lose the space after a link, so the corpora have words such as `diabetesis`. */
const RUN_TOGETHER = [/(?:is|are|and|or|to|in|of|for|the|can|may|with)$/, /^(?:the|and|of|with)/];

/**
 * Drops the misspellings that the sources hold. A word stays if a vetted source or two others have it. Otherwise it
 * must be neither a known misspelling nor a likely slip for a much commoner word.
 */
export function clean(vocabulary: Vocabulary, doubtful: Set<string>, edits: Uint8Array): void {
  for (const misspelling of commonMisspellings().keys()) {
    doubtful.delete(misspelling);
    const entry = vocabulary.get(misspelling);
    if (entry && entry.trust < Trust.vetted) vocabulary.delete(misspelling);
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

  const targets = [...vocabulary].filter(
    ([, { frequency, flags }]) => frequency > LEAST_TARGET_FREQUENCY && (!(flags & Flag.name) || flags & Flag.medical),
  );
  const search = new NearWordSearch(encodeTrie(targets), edits);
  for (const [key, entry] of vocabulary) {
    if (entry.trust >= Trust.vetted) continue;
    if (!isTwoCommonWords(vocabulary, key) && likelySlips(search, key, -Math.log(entry.frequency)).length === 0)
      continue;
    vocabulary.delete(key);
    // With a capital, or beside the right neighbour, it may yet be right.
    doubtful.add(key);
  }
}

/** As `ofthe` and `heartrate` are. The checker knows which of these pairs are phrases. */
function isTwoCommonWords(vocabulary: Vocabulary, key: string): boolean {
  const isCommon = (part: string): boolean => (vocabulary.get(part)?.frequency ?? 0) > COMMON_FREQUENCY;
  for (let at = 2; at < key.length - 1; at++) if (isCommon(key.slice(0, at)) && isCommon(key.slice(at))) return true;
  return false;
}
