import { basesOf } from "../../server/src/lexicon/derivation.js";
import { keyOf } from "../../server/src/lexicon/key.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";
import { extractedRows, frequentWords, wordfreqZipfs, writtenWords } from "./committed-sources.js";
import { addDrugs } from "./drugs.js";
import { largeEnglishWords, medicalWords } from "./packaged-sources.js";
import { addSpecialist } from "./specialist.js";
import { type Entry, Trust, Vocabulary } from "./vocabulary.js";

/** What each count weighs in a word's frequency: everyday English, then the prose that our users write and read. */
const MIXTURE = { wordfreq: 0.4, corpora: [0.22, 0.18, 0.1], terminology: 0.02 };
/** No corpus of clinical notes may be counted, so their words are given the frequency of a fairly common word. */
const CLINICAL_FREQUENCY = 2e-5;
const TERM_FREQUENCY = 5e-7;
const UNSEEN_FREQUENCY = { agreed: 8e-9, listed: 2e-9 };
/** A form of a medical word is given this share of the word's own frequency. */
const FORM_SHARE = 0.015;
/** A word that only the corpora have must be in this many documents. */
const LEAST_DOCUMENTS = 3;
const LONGEST_SHORT_WORD = 8;
/** Any word takes `'s`. Only the possessives that are words in their own right, such as eponyms, are listed. */
const LEAST_POSSESSIVE_FREQUENCY = 2e-7;

export interface Gathered {
  vocabulary: Vocabulary;
  aliases: Map<string, string>;
}

/** Merges the sources, most trusted first, and gives each word its frequency. Nothing is cleaned yet. */
export function gather(dictionaryWords: string[], doubtful: Set<string>): Gathered {
  const vocabulary = new Vocabulary();
  const plain = (words: string[]): string[] => words.filter((word) => !word.endsWith("'s"));
  vocabulary.addAll(plain(dictionaryWords), Trust.vetted, Flag.general);
  vocabulary.addAll(writtenWords("clinical-words"), Trust.vetted, Flag.medical, CLINICAL_FREQUENCY);
  vocabulary.addAll(writtenWords("terms"), Trust.vetted, Flag.medical, TERM_FREQUENCY);
  for (const entry of vocabulary.values()) entry.isWritten = (entry.flags & Flag.medical) !== 0;
  const largeEnglish = plain(largeEnglishWords());
  vocabulary.addAll(largeEnglish, Trust.listed);
  // Its short rare words, such as `wether` and `calender`, are far more often slips. Its long ones are not.
  for (const word of largeEnglish) {
    if (word.length > LONGEST_SHORT_WORD) vouchFor(vocabulary.get(keyOf(word)));
  }

  const counts = extractedRows("word-counts");
  const everyday = new Map([...wordfreqZipfs()].map(([word, zipf]) => [word, 10 ** (zipf - 9)]));
  for (const [form, , , , medical, general] of counts) {
    const documents = Number(medical) + Number(general);
    if (documents < (doubtful.has(keyOf(form)) ? 1 : LEAST_DOCUMENTS) || form.length < 3) continue;
    const entry = vocabulary.add(form);
    if (!entry) continue;
    if (Number(medical) > Number(general) && !(entry.flags & (Flag.general | Flag.name))) entry.flags |= Flag.medical;
    if (doubtful.has(keyOf(form)) && Number(medical) >= LEAST_DOCUMENTS && form.length > LONGEST_SHORT_WORD)
      entry.trust += Trust.listed;
    // A name is spelled as its bearers spell it, however near it is to a word.
    if (entry.flags & Flag.name && form !== form.toLowerCase() && documents > 1) entry.trust += Trust.vetted;
  }
  vocabulary.addAll(plain(medicalWords()), Trust.listed, Flag.medical);
  for (const name of ["diseases", "phenotypes", "icd-10-cm"]) {
    const rows = extractedRows(name);
    const words = rows.map(([word]) => word);
    vocabulary.addAll(words, Trust.listed, Flag.medical);
    addFrequencies(vocabulary, rows, 1, MIXTURE.terminology);
  }
  const aliases = addDrugs(vocabulary, doubtful);
  for (const word of doubtful) {
    if (!vocabulary.has(word) && basesOf(word).some((base) => everyday.has(base) && isMedicalTerm(vocabulary, base))) {
      vocabulary.add(word)!.flags |= Flag.medical;
    }
  }
  addSpecialist(vocabulary, doubtful);
  for (const [word, frequency] of everyday) {
    if (word.endsWith("'s") && vocabulary.has(word.slice(0, -2))) vocabulary.add(possessiveOf(vocabulary, word));
    const entry = vocabulary.get(word);
    if (entry) entry.frequency += frequency * MIXTURE.wordfreq;
  }
  MIXTURE.corpora.forEach((weight, index) => addFrequencies(vocabulary, counts, index + 1, weight));
  finishFrequencies(vocabulary);
  mark(vocabulary, frequentWords(), Flag.frequent);
  const quantities = writtenWords("quantities").flatMap((word) => [word, `${word}s`]);
  mark(vocabulary, quantities, Flag.quantity);
  return { vocabulary, aliases };
}

function vouchFor(entry: Entry | undefined): void {
  if (entry && entry.trust < Trust.vetted) entry.trust += Trust.vetted;
}

function addFrequencies(vocabulary: Vocabulary, rows: string[][], column: number, weight: number): void {
  const total = rows.reduce((sum, row) => sum + Number(row[column]), 0);
  for (const row of rows) {
    const entry = vocabulary.get(keyOf(row[0]));
    // A word that was seen once is rarer than that suggests.
    if (entry) entry.frequency += (Math.max(0, Number(row[column]) - 0.7) / total) * weight;
  }
}

function finishFrequencies(vocabulary: Vocabulary): void {
  for (const [key, entry] of vocabulary) {
    if (key.endsWith("'s")) {
      if (entry.frequency < LEAST_POSSESSIVE_FREQUENCY) vocabulary.delete(key);
      else entry.trust = Trust.vetted;
    }
    entry.frequency += entry.trust >= Trust.agreed ? UNSEEN_FREQUENCY.agreed : UNSEEN_FREQUENCY.listed;
    if (!(entry.flags & Flag.medical) || entry.frequency > CLINICAL_FREQUENCY * FORM_SHARE) continue;
    const base = basesOf(key).find((word) => isMedicalTerm(vocabulary, word));
    if (base) entry.frequency += Math.min(CLINICAL_FREQUENCY, vocabulary.get(base)!.frequency) * FORM_SHARE;
  }
}

function possessiveOf(vocabulary: Vocabulary, key: string): string {
  return `${vocabulary.get(key.slice(0, -2))!.form}'s`;
}

function isMedicalTerm(vocabulary: Vocabulary, key: string): boolean {
  return (vocabulary.flagsOf(key) & (Flag.medical | Flag.name | Flag.general | Flag.drug)) === Flag.medical;
}

function mark(vocabulary: Vocabulary, keys: string[], flag: number): void {
  for (const key of keys) {
    const entry = vocabulary.get(key);
    if (entry) entry.flags |= flag;
  }
}
