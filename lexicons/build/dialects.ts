import { Flag } from "../../server/src/lexicon/lexicon.js";
import { writtenPairs } from "./committed-sources.js";
import { variantPairs } from "./specialist.js";
import type { Vocabulary } from "./vocabulary.js";

type Respelling = [american: RegExp, british: string];

/** These hold wherever they match, so they also make the British forms that no source lists. */
const CERTAIN: Respelling[] = [
  [/(?<=^|[aeioy]|met|non)hem(?!ophilus)(?=o|at|ang|arth|agg)/g, "haem"],
  [/^heme$/, "haem"],
  [/(?<!a|^|acad|pand|^epid|end|synd|syst|pol|phon|boh|tot|ph|ch|art)emi(?=as?$|cs?$)/, "aemi"],
  [/(?<=isch)emi/, "aemi"],
  [/(?<=leuk)em/, "aem"],
  [/(?<!o)edema/, "oedema"],
  [/(?<!o)esophag/, "oesophag"],
  [/(?<=^|anti)estr(?=ogen|us|ous)/, "oestr"],
  [/(?<=^|ortho)ped(?=iatr|ic$|ics$|ist|ophil)/, "paed"],
  [/(?<=an|par|dys|hyper|hypo|hyp|kin|syn)esthe/, "aesthe"],
  [/rrhe(?=a|ic)/, "rrhoe"],
  [/pne(?=as?$|ic$)/, "pnoe"],
  [/gynec/, "gynaec"],
  [/^etio(?=log|path)/, "aetio"],
  [/^fec(?=al|es|ul)/, "faec"],
  [/^cec(?=um|al|ost)/, "caec"],
  [/(?<=ileo)cec/, "caec"],
  [/^celiac/, "coeliac"],
  [/^cesar(?=ean)/, "caesar"],
  [/tumor(?=s?$)/, "tumour"],
  [/(?<=milli|micro|deci|nano|femto)liter/, "litre"],
];

/** These are believed only where a source lists the result. */
const LIKELY: Respelling[] = [
  [/(?<=..)or(?=s?$|ed|ing|abl|it|ful|less|hood|er|ist|ism|al$|ally)/, "our"],
  [/(?<=[tb])er(?=s?$)/, "re"],
  [/(?<=[tb])er(?=ed$|ing$)/, "r"],
  [/(?<=[aeiou])l(?=ed$|ing|ers?$|ors?$|ous)/, "ll"],
  [/ll(?=s?$|ment|ful)/, "l"],
  [/ense(?=s?$|less)/, "ence"],
  [/log(?=s?$)/, "logue"],
];
const IZE: Respelling = [/(?<=.{3}(?<!s|se|pr|ma)i|[ao]ly)z(?=e[sdr]?$|ers$|ing|ation|abl)/, "s"];
/** The roots that British medicine never writes without their `ae` or `oe`. Others, as in `praecordial`, are old. */
const BRITISH_ROOT =
  /haem|aemi|paed|aesthe|caec|phaeo|amoeb|rrhoe|pnoe|oedem|oestr(?!adiol)|oesoph|coeli|(?<!de)faec|gynaec|aetio|chaet|naev|caesar|caerul|melaen|fibreo/;
/** British writers use these, but the other spelling is standard in both countries. */
const OLDER_BRITISH: Respelling[] = [
  [/sulf/, "sulph"],
  [/^fet(?=us|al|o)/, "foet"],
  [/leuko/, "leuco"],
];
/** How much rarer than the American form a made British form is taken to be. */
const BRITISH_SHARE = 0.1;
/** No more than a word is given for being listed: no corpus has it. */
const UNUSED_FREQUENCY = 1e-8;

/** Flags the words that only one dialect uses, adds missing British forms, and returns each such word's counterpart. */
export function pairDialects(vocabulary: Vocabulary, american: Set<string>, british: Set<string>): Map<string, string> {
  const counterparts = new Map<string, string>();
  const senses = new Map(writtenPairs("dialect-senses"));
  const recorded = recordedBritishForms();
  const pair = (us: string, gb: string, isAmericanOnly: boolean, isSharedByBritain = british.has(us)): void => {
    const entry = vocabulary.get(us);
    if (!entry || us === gb) return;
    // `cancellous`, `dialysate` and `leucovorin` only look British. They are the usual spellings everywhere.
    const isInAmericanUse = american.has(us) && entry.frequency > UNUSED_FREQUENCY;
    const isUsual = (vocabulary.get(gb)?.frequency ?? 0) > entry.frequency && !isInAmericanUse;
    if (isUsual && !BRITISH_ROOT.test(gb) && !hasBritishStem(gb) && !/[iy]s(?:e|ing|ation|ab)/.test(gb)) return;
    const other = vocabulary.get(gb) ?? { ...entry, form: gb, frequency: 0 };
    other.frequency = Math.max(other.frequency, entry.frequency * BRITISH_SHARE);
    vocabulary.set(gb, other);
    // `paralyses` is also the plural of `paralysis`.
    if (!american.has(gb) && !recorded.mainSpellings.has(gb) && !gb.endsWith("yses")) {
      other.flags |= Flag.british;
      counterparts.set(gb, us);
    }
    if (isAmericanOnly && !isSharedByBritain && senses.get(us) !== "never") {
      entry.flags |= Flag.american;
      counterparts.set(us, gb);
    }
  };
  const isBritish = (word: string): boolean => british.has(word) && !american.has(word);
  for (const [key, { flags }] of [...vocabulary]) {
    // A name is spelled one way everywhere, and so is a drug's international name.
    if (flags & Flag.name || (flags & Flag.drug && !american.has(key))) continue;
    const certain = [...CERTAIN, IZE].reduce(respell, key);
    const likely = LIKELY.map((rule) => respell(certain, rule)).find(
      (word) =>
        word !== certain && (isBritish(word) || (hasBritishStem(word) && vocabulary.has(word) && !american.has(word))),
    );
    const variant = recorded.byAmerican.get(key);
    const made = likely ?? certain;
    // `oestradiol` is a recorded variant, but Britain too now writes the international name.
    const gb = made === key && variant && BRITISH_ROOT.test(variant) && !(flags & Flag.drug) ? variant : made;
    // The British dictionary admits many American medical forms beside its own.
    const isMedicalPair =
      (british.has(gb) || vocabulary.get(gb)?.isInSpecialist === true) && rootsIn(gb) > rootsIn(key);
    const isOnlyGuessed = !vocabulary.has(gb) && /emics?$/.test(key) && !vocabulary.has(key.replace(/cs?$/, "a"));
    if (!isBritish(key) && !isOnlyGuessed) pair(key, gb, true, british.has(key) && !isMedicalPair);
    if (variant && variant !== gb && vocabulary.has(variant)) pair(key, variant, false);
    const older = OLDER_BRITISH.reduce(respell, key);
    if (vocabulary.has(older)) pair(key, older, false);
  }
  for (const [us, gb] of writtenPairs("dialect-pairs")) pair(us, gb, true, british.has(us) && !senses.has(us));
  return counterparts;
}

/** SPECIALIST's variants that are British by their letters, and those of them that America too prefers. */
function recordedBritishForms(): { byAmerican: Map<string, string>; mainSpellings: Set<string> } {
  const marks = (word: string): number =>
    word.match(/[ao]e|our|[bt]re|[iy]s(?=[eai])|sulph|neurone|ll|mme/g)?.length ?? 0;
  const byAmerican = new Map<string, string>();
  const mainSpellings = new Set<string>();
  for (const [main, variant] of variantPairs()) {
    const [us, gb] = marks(variant) > marks(main) ? [main, variant] : [variant, main];
    if (marks(gb) > marks(byAmerican.get(us) ?? us)) byAmerican.set(us, gb);
    if (gb === main && /[ao]e/.test(gb) && CERTAIN.reduce(respell, us) === us) mainSpellings.add(gb);
  }
  return { byAmerican, mainSpellings };
}

function rootsIn(word: string): number {
  return word.split(BRITISH_ROOT).length - 1;
}

/** Whether a word that the dictionaries lack holds one that is plainly British, as `neurobehavioural` does. */
function hasBritishStem(word: string): boolean {
  return /behaviour|colour|odour|labour|flavour|centre|fibre|titre|goitre|litre|labell|signall|tunnell|modell/.test(
    word,
  );
}

function respell(word: string, [american, british]: Respelling): string {
  return word.replace(american, british);
}
