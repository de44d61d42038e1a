import { splitSentences } from "../../../server/src/prose/sentences.js";
import { readProse, readRows } from "../rows.js";

export interface Cloze {
  left: string;
  right: string;
  answer: string;
  /** The sentence that the query was cut from, and the answer's offset in it. */
  sentence: string;
  offset: number;
  before: string;
  after: string;
}

export function queryOf({ left, right }: Cloze): string {
  const literal = (text: string) => text.replace(/[*[\]{}#]/g, "\\$&");
  return `${literal(left)}*${literal(right)}`;
}

export function readTexts(data: string, set: "wikitext" | "pubmed" | "everyday"): string[] {
  if (set === "pubmed") return readProse(data, "pubmed-dev");
  if (set === "wikitext") return readProse(data, "wikitext-dev").map(asWritten);
  return readRows<{ text: string }>(import.meta.dirname, "everyday-dev.jsonl").map(({ text }) => text);
}

/** Sentences of 8 to 35 words, with a lower-case word of five letters or more taken out. */
export function sentenceQueries(texts: string[]): Cloze[] {
  const usable = sentencesOf(texts).filter(({ sentence }) => /^\S+( \S+){7,34}$/.test(sentence));
  return shuffled(
    usable.flatMap((place) =>
      [...place.sentence.matchAll(/(?<![^\s(])[a-z]{5,}(?![^\s,.;:?!)])/g)].map(({ 0: answer, index: offset }) => {
        const [left, right] = [place.sentence.slice(0, offset), place.sentence.slice(offset + answer.length)];
        return { ...place, left, right, answer, offset };
      }),
    ),
  );
}

/** Runs of `length` alphabetic words, with a lower-case word taken out. */
export function ngramQueries(texts: string[], length: number): Cloze[] {
  const ngram = new RegExp(`(?<!\\S)(?=((?:[A-Za-z]+ ){${length - 1}}[A-Za-z]+)(?![^\\s,.;:?!]))`, "g");
  return shuffled(
    sentencesOf(texts).flatMap((place) =>
      [...place.sentence.matchAll(ngram)].flatMap(({ 1: words, index: start }) =>
        [...words.matchAll(/\b[a-z]+\b/g)].map(({ 0: answer, index }) => {
          const [left, right] = [words.slice(0, index), words.slice(index + answer.length)];
          return { ...place, left, right, answer, offset: start + index };
        }),
      ),
    ),
  );
}

/** In an order that is the same at each run. */
export function shuffled<Item>(items: Item[]): Item[] {
  let state = 2022;
  const keyed = items.map((item) => ({ item, key: (state = (state * 48271) % 2147483647) }));
  return keyed.sort((left, right) => left.key - right.key).map(({ item }) => item);
}

function sentencesOf(texts: string[]) {
  return texts.flatMap((text) => {
    const sentences = splitSentences(text).map(({ start, end }) => text.slice(start, end));
    return sentences.map((sentence, at) => ({
      sentence,
      before: sentences[at - 1] ?? "",
      after: sentences[at + 1] ?? "",
    }));
  });
}

/** Wikitext stands its punctuation between spaces. */
function asWritten(text: string): string {
  return text
    .replace(/ @(.)@ /g, "$1")
    .replace(/" (.*?) "/g, '"$1"')
    .replace(/ (?=[,.;:?!)%]|'s\b)|(?<=[($]) /g, "");
}
