import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FileError } from "../disk/file-error.js";
import { type Entry, THESAURUS_FILE, THESAURUS_VERSION, type ThesaurusFile } from "./thesaurus-format.js";
import type { WordSource } from "./word-source.js";

/**
 * Words that can mean the same as a word, each with how likely it is to, from 0 to 1. They are in lower case and US
 * spelling, and inflected as the word is. The thesaurus in `folder` is read at the first call.
 */
export function synonymsOf(folder: string, lexicon: ThesaurusLexicon, typed: string): Map<string, number> {
  const word = typed.toLowerCase();
  if (lexicon.isDrug(typed)) {
    const generic = lexicon.genericName(typed)?.toLowerCase();
    return new Map(generic && generic !== word ? [[generic, 1]] : []);
  }
  const thesaurus = open(folder);
  const analyses = analysesOf(thesaurus, [word, lexicon.inDialect(word, "en-US")]);
  const ownForms = new Set(analyses.flatMap(({ entry }) => formsOf(entry).flat().map(withoutVariation)));
  const mostUses = Math.max(...analyses.map(({ entry: [, , uses] }) => uses));
  const found = new Map<string, number>();
  for (const { entry, form } of analyses) {
    const [, , uses, synonyms] = entry;
    for (let at = 0; at < synonyms.length; at += 2) {
      const synonym = inForm(thesaurus.entries[synonyms[at]], form, lexicon);
      if (!synonym || ownForms.has(withoutVariation(synonym)) || lexicon.isDrug(synonym)) continue;
      const weight = (synonyms[at + 1] / 100) * (uses / mostUses) ** READING_POWER;
      found.set(synonym, Math.max(weight, found.get(synonym) ?? 0));
    }
  }
  return found;
}

export interface ThesaurusLexicon extends Pick<WordSource, "has" | "logFrequency" | "isDrug" | "inDialect"> {
  genericName(word: string): string | undefined;
}

/** Below 1, since the sentence says more than frequency does about whether `show` is a verb or a noun. */
const READING_POWER = 0.5;

/** One way to take a word: `left` is a form of `leave`, and an adjective. */
interface Analysis {
  entry: Entry;
  form: number;
}

const opened = new Map<string, ThesaurusFile>();

function open(folder: string): ThesaurusFile {
  if (!opened.has(folder)) opened.set(folder, read(join(folder, THESAURUS_FILE)));
  return opened.get(folder)!;
}

function read(path: string): ThesaurusFile {
  try {
    const file = JSON.parse(readFileSync(path, "utf8")) as ThesaurusFile;
    if (file.version !== THESAURUS_VERSION) throw new Error(`Its format is version ${file.version}.`);
    return file;
  } catch (cause) {
    throw new FileError(`The thesaurus at ${path} is missing or damaged. Install Ossicle again.`, { cause });
  }
}

/** A query asks for one word, and a pass over all entries costs less than an index would to build. */
function analysesOf({ entries }: ThesaurusFile, spellings: string[]): Analysis[] {
  return entries
    .filter(([, forms]) => spellings.some((spelling) => forms.includes(spelling)))
    .flatMap((entry) =>
      formsOf(entry).flatMap((each, form) => (spellings.some((one) => each.includes(one)) ? [{ entry, form }] : [])),
    );
}

function formsOf([, forms]: Entry): string[][] {
  return forms.split(",").map((spellings) => (spellings ? spellings.split("/") : []));
}

function inForm(entry: Entry, form: number, lexicon: ThesaurusLexicon): string | undefined {
  const forms = formsOf(entry);
  if (entry[0] === "adjective" && form >= forms.length) {
    const plain = usualSpelling(forms[0], lexicon);
    return plain && `${form === 1 ? "more" : "most"} ${plain}`;
  }
  return usualSpelling(forms[form] ?? [], lexicon);
}

/** The commonest of a form's spellings that the lexicon knows. */
function usualSpelling(spellings: string[], lexicon: ThesaurusLexicon): string | undefined {
  const frequency = (text: string): number => lexicon.logFrequency(text.split(" ").at(-1)!);
  return spellings
    .filter((text) => text.split(/[ -]/).every((word) => lexicon.has(word)))
    .map((text) => text.replace(/\S+/g, (word) => lexicon.inDialect(word, "en-US")))
    .sort((left, right) => frequency(right) - frequency(left))[0];
}

/** WordNet lists spellings such as `oedema`, `e-mail` and `judgement` as synonyms. This makes them equal to the word. */
function withoutVariation(word: string): string {
  return word
    .replace(/[ -]/g, "")
    .replace(/[ao]e/g, "e")
    .replace(/(?<=..)our/g, "or")
    .replace(/z/g, "s")
    .replace(/(?<=[bt])re(?=s?$)/, "er")
    .replace(/e(?=ment|able|ing)/, "")
    .replace(/ll/g, "l");
}
