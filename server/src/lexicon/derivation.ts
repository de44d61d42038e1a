import { Flag, type Lexicon } from "./lexicon.js";

/** Endings that medical English puts on its own words: what is typed, and what the listed word may end in instead. */
const ENDINGS: [RegExp, string[]][] = [
  [/(?<![sxz]|[^aeiou]y|[cs]h)s$/, [""]],
  [/(?<=[sxz]|[cs]h)es$/, [""]],
  [/(?<=[^aeiou])ies$/, ["y"]],
  // Latin and Greek plurals.
  [/(?<=[^aeiou])ae$/, ["a"]],
  [/(?<=[cl])i$/, ["us"]],
  [/(?<=[il])a$/, ["um"]],
  [/(?<=[oyae]s)es$/, ["is"]],
  [/itides$/, ["itis"]],
  [/omata$/, ["oma"]],
  // Adverbs and adjectives.
  [/(?<=al|ar|ous|ive|ent|ant|ed|ate)ly$/, [""]],
  [/ically$/, ["ic"]],
  [/(?<=log|graph|metr|scop|path|tom|troph)ic(?:al)?$/, ["y"]],
  [/otic$/, ["osis"]],
  [/(?<=i)al$/, ["a", "um"]],
  [/(?<=[^i])ic$/, ["ia"]],
  [/omatous$/, ["oma"]],
  [/logist$/, ["logy"]],
  // Verbs.
  [/(?<=ct)(?:ed|ing)$/, ["", "ion"]],
  [/(?<=[aeiouy][^aeiouy])(?:ed|ing)$/, ["e"]],
  [/(?<=at)(?:ion|e|ed)$/, ["e", "ed", "ion"]],
  [/(?<=iz|is)(?:ation|ed)$/, ["e", "ed", "ation"]],
];

const SHORTEST_BASE = 4;
const LONG_BASE = 6;
/** These join any word, and those that count sides or parts join any adjective of place. */
const FREE_PREFIX = /^(?:non|pre|sub|mid|(?:bi|uni|tri).*(?:al|ar)$)/;
const LONGEST_PART = 12;
/** Each part or ending makes a word about this much rarer than its base, in nats. */
const AFFIX_COST = 6;

export interface Derivation {
  /** The listed word that it is made from. */
  base: string;
  cost: number;
}

/** How an unlisted word could be made from a listed one, with an ending and up to two prefixes or combining forms. */
export function derive(
  lexicon: Pick<Lexicon, "has" | "is" | "cost" | "wordParts">,
  key: string,
): Derivation | undefined {
  const fromBase = (rest: string, parts: number): Derivation | undefined => {
    if (parts > 0 && lexicon.has(rest) && !lexicon.is(rest, Flag.name)) {
      return { base: rest, cost: lexicon.cost(rest) + parts * AFFIX_COST };
    }
    // A general dictionary has every form of its words, so `informations` and `childs` are not derived.
    const base = basesOf(rest).find((word) => lexicon.has(word) && !lexicon.is(word, Flag.general | Flag.name));
    if (base) return { base, cost: lexicon.cost(base) + (parts + 1) * AFFIX_COST };
    for (let length = Math.min(LONGEST_PART, rest.length - SHORTEST_BASE); parts < 2 && length >= 2; length--) {
      if (lexicon.wordParts.get(rest.slice(0, length)) === undefined) continue;
      const found = fromBase(rest.slice(length), parts + 1);
      // Short prefixes begin many words by chance, and so would let typos such as `disear` pass.
      if (found && (length > 3 || FREE_PREFIX.test(rest) || rest.length - length >= LONG_BASE)) return found;
    }
    return undefined;
  };
  return fromBase(key, 0);
}

/** The words that this one would be a regular form of. */
export function basesOf(key: string): string[] {
  return ENDINGS.filter(([ending]) => ending.test(key))
    .flatMap(([ending, others]) => others.map((other) => key.replace(ending, other)))
    .filter((base) => base.length >= SHORTEST_BASE && base !== key);
}
