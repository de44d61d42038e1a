import type { LexiconFiles } from "../../server/src/lexicon/files.js";
import { isKey, keyOf } from "../../server/src/lexicon/key.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";
import { hashOf, SortedTable } from "../../server/src/lexicon/tables.js";
import { soundKey } from "../../server/src/lexicon/sound-key.js";
import { clean } from "./clean.js";
import { extractedRows, writtenPairs, writtenSets, writtenWords } from "./committed-sources.js";
import { pairDialects } from "./dialects.js";
import { isRespelling } from "./drugs.js";
import { encodeEdits, encodeLetterModel, encodeTrie } from "./encode.js";
import { gatherEponyms } from "./eponyms.js";
import { gather } from "./gather.js";
import { layTermsByFirstWord } from "./lay-terms.js";
import { commonMisspellings, hunspellWords, scientificWords } from "./packaged-sources.js";
import { boundPairs } from "./specialist.js";
import { termContexts } from "./term-contexts.js";
import { encodeForeignWords, encodeUnlisted } from "./usage.js";
import type { Entry, Vocabulary } from "./vocabulary.js";
import { encodeWordPairs } from "./word-pairs.js";

/** So rare that the word is accepted and never offered. */
const NEVER_OFFERED = 1e-14;
/** Only words that people know by ear are spelled by ear. */
const LEAST_SOUNDED_FREQUENCY = 5e-8;
const WORDS_PER_SOUND = 12;

/** From the sources to the arrays that the speller reads. */
export function buildLexicon(): LexiconFiles {
  const [american, british] = [hunspellWords("dictionary-en"), hunspellWords("dictionary-en-gb")];
  const edits = encodeEdits(extractedRows("edits"));
  const doubtful = new Set(scientificWords().map(keyOf).filter(isKey));
  const { vocabulary, aliases } = gather([...american.words, ...british.words], doubtful);
  for (const word of [...american.offensive, ...british.offensive]) {
    const entry = vocabulary.get(word);
    if (entry) entry.frequency = NEVER_OFFERED;
  }
  const inSpecialist = [...vocabulary].flatMap(([key, { isInSpecialist }]) => (isInSpecialist ? key : []));
  clean(vocabulary, doubtful, edits);
  const rareWords = inSpecialist.filter((key) => !vocabulary.has(key) && doubtful.has(key));
  const dialects = pairDialects(vocabulary, new Set(american.words), new Set(british.words));
  const respellings = new Set(aliases.keys());
  for (const [alias, name] of extractedRows("disease-aliases")) if (isRespelling(alias, name)) aliases.set(alias, name);

  const entries = [...vocabulary];
  const where = (test: (entry: Entry) => unknown): [string, Entry][] => entries.filter(([, entry]) => test(entry));
  const keysWhere = (test: (entry: Entry) => unknown): string[] => where(test).map(([key]) => key);
  const eponyms = gatherEponyms(vocabulary);
  const inTerms = [...eponyms.places].flatMap(([name, places]) => places.map((place) => `${name}: ${place}`));
  const misspellings = [...commonMisspellings()].map(([wrong, right]) => `${keyOf(wrong)} ${keyOf(right.trim())}`);
  const onlyDoubtful = [...doubtful].filter((key) => !vocabulary.has(key) && !respellings.has(key));
  return {
    words: encodeTrie(entries).bytes,
    drugs: encodeTrie(where(({ everyday }) => everyday)).bytes,
    eponyms: encodeTrie(eponyms.wellKnown.map((key) => [key, vocabulary.get(key)!])).bytes,
    doubtful: Uint32Array.from(onlyDoubtful, hashOf).sort(),
    terms: Uint32Array.from([...boundPairs(), ...inTerms, ...rareWords], hashOf).sort(),
    misspellings: Uint32Array.from(new Set(misspellings), hashOf).sort(),
    ...encodeUnlisted((key) => vocabulary.has(key)),
    ...encodeForeignWords(vocabulary),
    ...encodeWordPairs(),
    edits,
    drugLetters: encodeLetterModel(keysWhere(({ flags }) => flags & Flag.drug)),
    nameLetters: encodeLetterModel(
      keysWhere(({ flags, form }) => !(flags & Flag.drug) && /^\p{Lu}\p{Ll}+$/u.test(form)),
    ),
    wordLetters: encodeLetterModel(
      keysWhere(({ flags, frequency }) => !(flags & (Flag.drug | Flag.name)) && frequency > LEAST_SOUNDED_FREQUENCY),
    ),
    forms: SortedTable.encode(entries.flatMap(([key, { form }]) => (form === key ? [] : [[key, form]]))),
    generics: SortedTable.encode(where(({ generic }) => generic).map(([key, { generic }]) => [key, generic!])),
    dialects: SortedTable.encode(dialects),
    dialectSenses: SortedTable.encode(writtenPairs("dialect-senses")),
    aliases: SortedTable.encode(
      [...aliases].filter(([alias, name]) => isKey(alias) && !vocabulary.has(alias) && vocabulary.has(name)),
    ),
    shorthand: SortedTable.encode(writtenPairs("shorthand")),
    layTerms: SortedTable.encode(layTermsByFirstWord()),
    soundAlikes: SortedTable.encode(writtenSets("sound-alikes")),
    sounds: SortedTable.encode(wordsBySound(vocabulary)),
    wordParts: SortedTable.encode([...new Set(writtenWords("word-parts"))].map((part) => [part, ""])),
    phrases: SortedTable.encode(contextsOfPlainWords("phrases", vocabulary)),
    termContexts: SortedTable.encode(termContexts((word) => isPlainWord(word, vocabulary))),
    collocations: SortedTable.encode(contextsOfPlainWords("collocations", vocabulary)),
  };
}

/** The counts have names and misspellings too. */
function contextsOfPlainWords(table: string, vocabulary: Vocabulary): [string, string][] {
  return extractedRows(table).flatMap(([context, ...shares]) => {
    const plain = shares.filter((share) => isPlainWord(share.split(" ")[0], vocabulary));
    return plain.length > 0 ? [[context, plain.join("\t")]] : [];
  });
}

function isPlainWord(word: string, vocabulary: Vocabulary): boolean {
  const entry = vocabulary.get(word);
  return entry?.form === word && entry.frequency > NEVER_OFFERED;
}

function wordsBySound(vocabulary: Vocabulary): [string, string][] {
  const sounded = [...vocabulary].filter(
    ([key, { frequency }]) => key.length > 2 && frequency > LEAST_SOUNDED_FREQUENCY,
  );
  const bySound = new Map<string, string[]>();
  for (const [key] of sounded.sort((a, b) => b[1].frequency - a[1].frequency)) {
    const sound = soundKey(key);
    bySound.set(sound, [...(bySound.get(sound) ?? []), key].slice(0, WORDS_PER_SOUND));
  }
  return [...bySound].map(([sound, keys]) => [sound, keys.join(" ")]);
}
