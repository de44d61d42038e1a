import { editDistance } from "../../server/src/lexicon/edit-distance.js";
import { keyOf } from "../../server/src/lexicon/key.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";
import { extractedRows } from "./committed-sources.js";
import { Trust, type Vocabulary } from "./vocabulary.js";

/** Shorter words in capitals are accepted anyway, and would hide slips that are typed in lower case. */
const SHORTEST_ABBREVIATION = 6;

/** The ways in which standard spellings of one word differ, each with the letters that it is folded to. */
const REGULAR_VARIATIONS: [RegExp, string][] = [
  [/[ao](?=e)/g, ""],
  [/(?<=[iy])z/g, "s"],
  [/sulph/g, "sulf"],
  [/(?<=leu|dis)c/g, "k"],
  [/(?<=phys)i(?=al)/, "e"],
  [/our/g, "or"],
  [/(?<=[bt])re/g, "er"],
  [/ll(?=ed$|ing|ers?$|ment)/, "l"],
  [/(?<=gram)me/, ""],
  [/(?<=neuron)e/, ""],
  [/troph(?=i[cn])/, "trop"],
];

/**
 * Adds the words of NLM's SPECIALIST Lexicon. It records usage, so a variant that differs from its record's main
 * spelling in no regular way may be a misspelling, and is only doubtful. So are its names, most of which are genera.
 */
export function addSpecialist(vocabulary: Vocabulary, doubtful: Set<string>): void {
  const eponyms = new Set(extractedRows("eponyms").map(([name]) => name));
  const words = new Set<string>();
  for (const spellings of records()) {
    const [[main]] = spellings;
    for (const [base, ...inflections] of spellings) {
      // It gives every noun a plural, `informations` too, where a general dictionary knows better.
      const isGeneral = vocabulary.flagsOf(base) & Flag.general;
      const forms = [
        base,
        ...inflections.filter((form) => !isGeneral || vocabulary.has(form) || /ed$|ing$/.test(form)),
      ];
      if (base !== base.toLowerCase() && !eponyms.has(base)) {
        if (/^\p{Lu}\p{Ll}{3}/u.test(base) || base.length >= SHORTEST_ABBREVIATION) doubtful.add(keyOf(base));
      } else if (isRegularVariant(base, main)) forms.forEach((form) => words.add(form));
      else if (undoubled(base) !== undoubled(main)) forms.forEach((form) => doubtful.add(keyOf(form)));
    }
  }
  for (const word of words) {
    const isNew = !vocabulary.has(keyOf(word));
    const entry = vocabulary.add(word);
    if (!entry || entry.isInSpecialist || (word !== word.toLowerCase() && !(entry.flags & Flag.name))) continue;
    if (word === keyOf(word) && entry.trust < Trust.vetted && word.length > 3) {
      entry.form = word;
      entry.flags &= ~Flag.name;
    }
    if (isNew && !(entry.flags & Flag.name)) entry.flags |= Flag.medical;
    entry.trust += Trust.listed;
    entry.isInSpecialist = true;
  }
}

/** Each form of each record's main spelling, with the same form of every regular variant. */
export function* variantPairs(): Iterable<[main: string, variant: string]> {
  for (const [main, ...variants] of records()) {
    for (const form of variants.flat()) {
      const [twin] = main
        .filter((other) => isRegularVariant(form, other))
        .sort((a, b) => editDistance(form, a) - editDistance(form, b));
      if (twin && twin !== form && form === form.toLowerCase() && twin === twin.toLowerCase()) yield [twin, form];
    }
  }
}

/** The pairs, such as `fascia lata`, in which a word stands that is none by itself. */
export function boundPairs(): string[] {
  return extractedRows("bound-pairs").flatMap(([first, ...rest]) => rest.map((second) => `${first} ${second}`));
}

/** Each record's spellings, the main one first. A spelling is its base and then its inflections. */
function records(): string[][][] {
  return extractedRows("specialist").map((row) => row.map((spelling) => spelling.split(" ")));
}

function isRegularVariant(word: string, main: string): boolean {
  const fold = (text: string): string =>
    REGULAR_VARIATIONS.reduce((folded, [pattern, letters]) => folded.replace(pattern, letters), text.toLowerCase());
  return word === main || fold(word) === fold(main);
}

function undoubled(word: string): string {
  return word.replace(/(.)\1/g, "$1");
}
