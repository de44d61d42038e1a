/** Prints one epoch of what the tagger learns from, as JSON Lines: `tsx tagger.ts DATA EPOCH`. */
import { fileURLToPath } from "node:url";
import { summaryLexicon } from "../../../server/src/assistant/summary-lexicon.js";
import { splitSentences } from "../../../server/src/prose/sentences.js";
import { overlaps, type Span } from "../../../server/src/prose/span.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { passagesOf } from "../../../server/src/summary/salience/tagger-input.js";
import { type Tag, TAGS } from "../../../server/src/summary/salience/tags.js";
import { sentencesIn } from "../../../server/src/summary/words.js";
import { readLabelledAbstracts, sourcesOf } from "./conclusions.js";
import { type Marked, readMarks } from "./marks.js";
import { readRealQuestions } from "./real-questions.js";
import { readLabels, readRows, seededRandom } from "./rows.js";

/** A tag that is left out is not known, and is not learnt. */
type Targets = Partial<Record<Tag, boolean>>;

/** Real texts with no warning are many and alike, so an epoch takes only this share of them as they stand. */
const ROUTINE_SHARE = 0.35;
const UNPUNCTUATED_SHARE = 0.2;
const LONGEST_HOST = 260;
const ABSTRACTS = 110;
const LIBRARY_QUESTIONS = 450;
const CLINICIANS_QUESTIONS = 100;

const [data, epoch] = process.argv.slice(2);
const random = seededRandom(1000 + Number(epoch));
const lexicon = summaryLexicon(new Speller(fileURLToPath(new URL("../../../dist/lexicon", import.meta.url))));

const real = readRealQuestions(data, "train");
const isRoutine = ({ marks }: Marked): boolean => marks.every(({ label }) => label === "r");
for (const question of real) if (!isRoutine(question) || random() < ROUTINE_SHARE) printMessage(question);

// Set into real questions, a warning and its harmless twin differ in their medicine and in nothing else.
const hosts = shuffled(real.filter((question) => isRoutine(question) && question.text.length <= LONGEST_HOST));
const asides = shuffled(readLabels<{ marked: string }>("written-asides"));
for (let index = 0; 2 * index < asides.length; index++) {
  const pair = asides.slice(2 * index, 2 * index + 2).map(({ marked }) => readMarks(marked));
  printMessage(pair.reduce(withAside, hosts[index % hosts.length]));
}
// These are few, and teach what the others do not.
const READ_TWICE = ["red-flags", "one-liners"];
for (const name of ["messages", "requests", "enquiries", "hints", ...READ_TWICE, ...READ_TWICE]) {
  for (const { marked } of readLabels<{ marked: string }>(`written-${name}`)) printMessage(readMarks(marked));
}
for (const { marked } of shuffled(readLabels<{ marked: string }>("written-library")).slice(0, LIBRARY_QUESTIONS)) {
  printMessage(readMarks(marked));
}
const clinicians = readRows<{ question: string }>(data, "summaries/rqe-clinical.jsonl");
for (const { question } of shuffled(clinicians).slice(0, CLINICIANS_QUESTIONS)) {
  print(question, () => ({ message: true }));
}

// No other set has a letter that is about an old diagnosis, so those are read twice.
const prose = ["prose", "findings", "shorthand", "letters", "letters", "tables", "replies"].flatMap((name) =>
  readLabels<{ marked: string; summary: string }>(`written-${name}`),
);
for (const { marked, summary } of prose) {
  const { text, marks } = readMarks(marked);
  const sources = sourceSpans(text, summary);
  print(text, (word) => {
    const label = marks.find((mark) => overlaps(mark, word))?.label ?? "";
    const vital = label.endsWith("!");
    const [diagnosis, result, plan, medication, caveat] = [..."dxpmc"].map((letter) => label[0] === letter);
    const source = vital || sources.some((span) => overlaps(span, word));
    // What is vital in a note may well be a warning, and nobody has labelled that.
    return {
      diagnosis,
      result,
      plan,
      medication,
      caveat,
      vital,
      source,
      message: false,
      ...(!vital && { warning: false }),
    };
  });
}
for (const { text, subject, main, other } of shuffled(readLabelledAbstracts(data, "train")).slice(0, ABSTRACTS)) {
  const sentences = splitSentences(text).filter(({ start, end }) => text.slice(start, end).trim() !== "");
  print(text, (word) => {
    const number = sentences.findIndex((span) => overlaps(span, word));
    const isResult = [...main, ...other].includes(number);
    // Which words of a result are vital is not labelled.
    return {
      source: isResult || number === subject,
      message: false,
      warning: false,
      ...(!isResult && { vital: false }),
    };
  });
}

function printMessage({ text, marks }: Marked): void {
  const typed = random() < UNPUNCTUATED_SHARE ? text.replace(/[.,;?!](?!\d)|\n/g, " ") : text;
  print(typed, (word) => {
    const has = (label: string): boolean => marks.some((mark) => mark.label === label && overlaps(mark, word));
    return { message: true, request: has("r"), ...(!has("u") && { warning: has("w") }) };
  });
}

function print(text: string, targetsOf: (word: Span) => Targets): void {
  for (const passage of passagesOf(lexicon, text)) {
    const targets = passage.map(targetsOf).map((known) => TAGS.map((tag) => Number(known[tag] ?? -1)));
    console.log(JSON.stringify({ words: passage.map(({ input }) => input), targets }));
  }
}

function withAside(host: Marked, aside: Marked): Marked {
  const places = [...splitSentences(host.text).map(({ start }) => start), host.text.length];
  const free = places.filter((at) => !host.marks.some(({ start, end }) => start < at && at < end));
  const at = free[Math.floor(random() * free.length)];
  const stop = /[.?!]$/.test(aside.text) || random() < 0.3 ? "" : ".";
  const added = ` ${aside.text}${stop} `;
  const moved = (mark: Marked["marks"][number], by: number): typeof mark => ({
    ...mark,
    start: mark.start + by,
    end: mark.end + by,
  });
  return {
    text: host.text.slice(0, at) + added + host.text.slice(at),
    marks: [
      ...host.marks.map((mark) => moved(mark, mark.start >= at ? added.length : 0)),
      ...aside.marks.map((mark) => moved(mark, at + 1)),
    ],
  };
}

function sourceSpans(text: string, summary: string): Span[] {
  const sentences = splitSentences(text);
  return sourcesOf(sentencesIn(text), summary).map((index) => sentences[index]);
}

function shuffled<Item>(items: Item[]): Item[] {
  const drawn = items.map((item) => ({ item, draw: random() }));
  return drawn.sort((first, second) => first.draw - second.draw).map(({ item }) => item);
}
