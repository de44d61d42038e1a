import { createRequire } from "node:module";
import pluralize from "pluralize";
import type { WordClass } from "../../server/src/search/thesaurus-format.js";

/**
 * A word's forms, in the order that `Entry.forms` states. Where English has two ways (fistulas, fistulae) both are
 * given, and some may be no words (severer): the lexicon chooses when the thesaurus is asked.
 */
export function inflect(wordClass: WordClass, word: string): string[][] {
  if (word.includes(" ")) return inflectPhrase(wordClass, word);
  switch (wordClass) {
    case "noun":
      return [[word], pluralsOf(word).filter((plural) => plural !== word)];
    case "verb":
      return conjugate(word);
    case "adjective":
      return compare(word);
    default:
      return [[word]];
  }
}

const require = createRequire(import.meta.url);
/** Each verb's pairs of past tense and participle. */
const IRREGULAR_VERBS = new Map(Object.entries<[string, string][]>(require("english-verbs-irregular/dist/verbs.json")));
const [NOUN_EXCEPTIONS, VERB_EXCEPTIONS, ADJECTIVE_EXCEPTIONS] = ["noun", "verb", "adjective"].map(readExceptions);
/** Forms that the libraries lack, or give for another meaning. */
const PLURALS = new Map(Object.entries({ person: ["people", "persons"], data: [], staff: [], personnel: [] }));
const PASTS = new Map<string, [string, string][]>(
  Object.entries({ breastfeed: [["breastfed", "breastfed"]], bear: [["bore", "borne"]] }),
);
const LONGEST_COMPARED_ADJECTIVE = 8;

/** WordNet's lists of the forms that no rule gives, by base form. */
function readExceptions(wordClass: string): Map<string, string[]> {
  const forms = new Map<string, string[]>();
  for (const [form, base] of Object.entries<string>(require(`wink-lexicon/src/wn-${wordClass}-exceptions.js`))) {
    if (form !== base) forms.set(base, [...(forms.get(base) ?? []), form]);
  }
  return forms;
}

/** `carry out` changes its first word, and `blood clot` its last. */
function inflectPhrase(wordClass: WordClass, phrase: string): string[][] {
  const words = phrase.split(" ");
  if (wordClass !== "verb" && (wordClass !== "noun" || words.includes("of"))) return [[phrase]];
  const head = wordClass === "verb" ? 0 : words.length - 1;
  return inflect(wordClass, words[head]).map((forms) => forms.map((form) => words.with(head, form).join(" ")));
}

function pluralsOf(noun: string): string[] {
  const regular = noun.endsWith("is") ? `${noun.slice(0, -2)}es` : withS(noun);
  // A base form such as `hives` or `measles` is plural already.
  if (/[^sui]s$/.test(noun) && !NOUN_EXCEPTIONS.has(noun) && pluralize(noun) === noun) return [];
  return PLURALS.get(noun) ?? [...new Set([pluralize(noun), ...(NOUN_EXCEPTIONS.get(noun) ?? []), regular])];
}

function conjugate(verb: string): string[][] {
  const listed = (ending: RegExp): string[] => VERB_EXCEPTIONS.get(verb)?.filter((form) => ending.test(form)) ?? [];
  // Both `labeled` and `labelled` are right. Elsewhere a listed form takes the rule's place: `hoped` is not of `hop`.
  const spellings = (ending: RegExp, regular: string): string[] =>
    listed(ending).length === 0 || /[aeiou].*[^aeiou][aeiou][ls]$/.test(verb)
      ? [regular, ...listed(ending)]
      : listed(ending);
  const irregular = PASTS.get(verb) ?? IRREGULAR_VERBS.get(verb);
  const regularPast = spellings(/ed$/, withSuffix(verb, "ed"));
  const [past, participle] = [0, 1].map((at) =>
    irregular ? [...new Set(irregular.map((each) => each[at]))] : regularPast,
  );
  const third = listed(/s$/).length > 0 && !verb.endsWith("s") ? listed(/s$/) : [withS(verb, /[^aeiou]o$/)];
  return [[verb], third, past, participle, spellings(/ing$/, `${verb.replace(/(?<=[^eoy])e$/, "")}ing`)];
}

function compare(adjective: string): string[][] {
  const listed = ADJECTIVE_EXCEPTIONS.get(adjective);
  if (listed)
    return [[adjective], listed.filter((form) => !form.endsWith("st")), listed.filter((form) => form.endsWith("st"))];
  const syllables = adjective.replace(/e$/, "").match(/[aeiouy]+/g)?.length ?? 1;
  const takesEnding =
    syllables === 1 || (adjective.length <= LONGEST_COMPARED_ADJECTIVE && /(?:[^aeiou]y|ow)$/.test(adjective));
  if (!takesEnding || adjective.endsWith("ed")) return [[adjective]];
  return [[adjective], [withSuffix(adjective, "er")], [withSuffix(adjective, "est")]];
}

function withS(word: string, alsoTakesEs?: RegExp): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(?:[sxz]|[cs]h)$/.test(word) || alsoTakesEs?.test(word) ? `${word}es` : `${word}s`;
}

/** For the suffixes that start with an e. */
function withSuffix(word: string, suffix: string): string {
  return word.replace(/(?<=[^aeiou])y$/, "i").replace(/e$/, "") + suffix;
}
