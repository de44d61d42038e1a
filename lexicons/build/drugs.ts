import { editDistance, wordsWithin } from "../../server/src/lexicon/edit-distance.js";
import { inInternationalSpelling } from "../../server/src/lexicon/drugs.js";
import { isKey, keyOf } from "../../server/src/lexicon/key.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";
import { extractedRows, writtenPairs } from "./committed-sources.js";
import { encodeTrie } from "./encode.js";
import { type Entry, Trust, type Vocabulary } from "./vocabulary.js";

/** Added to a drug's frequency, since the corpora name few drugs. */
const DRUG_FREQUENCY = { written: 3e-6, current: 4e-7, other: 1e-8 };

/** Adds the drugs, and returns the variants that are not English spellings, each with the name that it stands for. */
export function addDrugs(vocabulary: Vocabulary, doubtful: ReadonlySet<string>): Map<string, string> {
  const aliases = new Map<string, string>();
  const written = writtenPairs("drugs");
  const everyday = encodeTrie(
    written
      .flatMap(([generic, brands]) => [generic, ...brands.split(" ")])
      .map(keyOf)
      .filter(isKey)
      .map((key) => [key, { frequency: 1, flags: 0 }]),
  );
  const rows = extractedRows("drugs");
  const substances = new Map(rows.map(([name, , generics]) => [name, generics ?? name]));
  for (const [name, role, generics = ""] of rows) {
    const key = keyOf(name);
    if (!isKey(key)) continue;
    const generic = generics.replaceAll("|", ", ");
    const known = vocabulary.get(key);
    // Wikipedia redirects misspelled brands too, such as `Reybelsus`, and the source lists them as names.
    const brand =
      everyday.find(key) < 0
        ? wordsWithin(everyday, key, 1).find((other) => substances.get(other) === generics)
        : undefined;
    const original = generic.split(/[ ,/]+/).find((word) => isRespelling(key, word)) ?? brand;
    // `clomifene` is the international name, where `clomifeno` is only Spanish.
    const isInternational = original && doubtful.has(key) && inInternationalSpelling(original) === key;
    if (role === "synonym" && original && !known?.trust && !isInternational) {
      aliases.set(key, original);
      continue;
    }
    // `Today` and `Sonata` are brands, and `water` is in DrugBank, but in a text they are words.
    const isOrdinaryWord = known && known.flags & Flag.general && role !== "current" && !(known.flags & Flag.name);
    if (isOrdinaryWord || (key.length < 4 && role !== "current")) continue;
    if (role === "synonym" && known && known.flags & Flag.general && !(known.flags & Flag.medical)) continue;
    // The source is in lower case. An unlisted synonym is most often a brand.
    const entry = vocabulary.add(role === "synonym" ? name[0].toUpperCase() + name.slice(1) : name)!;
    entry.flags |= Flag.medical;
    entry.trust += role === "part" || (original && !isInternational) ? Trust.listed : Trust.vetted;
    if (role === "part" || role === "substance") continue;
    markAsDrug(entry, role === "current" ? DRUG_FREQUENCY.current : DRUG_FREQUENCY.other, role === "current");
    if (role !== "synonym" || isInternational) {
      entry.flags &= ~Flag.name;
      entry.form = name;
    }
    if (generic) entry.generic = generic;
  }
  for (const [generic, brands] of written) {
    for (const name of [generic, ...brands.split(" ")]) {
      const entry = vocabulary.add(name);
      if (!entry) continue;
      entry.form = name;
      entry.flags = (entry.flags & ~Flag.name) | Flag.medical;
      entry.trust += Trust.vetted;
      entry.generic = name === generic ? undefined : generic;
      markAsDrug(entry, DRUG_FREQUENCY.written, true);
    }
  }
  return aliases;
}

/** `tetryzolinum` and `amantadina` are other languages' spellings of a generic name, and not names of their own. */
export function isRespelling(variant: string, name: string): boolean {
  return isKey(name) && editDistance(variant, name) <= Math.max(2, name.length / 4);
}

function markAsDrug(entry: Entry, frequency: number, everyday: boolean): void {
  entry.flags |= Flag.drug;
  entry.frequency += frequency;
  entry.everyday ||= everyday;
}
