import type { ProseDocument } from "./document.js";
import { Passage } from "./passage.js";
import { tidy } from "./plain-text.js";
import { splitSentences } from "./sentences.js";
import type { Span } from "./span.js";

export interface QueryContext {
  /** The sentence without its markup. The operator is its only one: a backslash makes any other literal. */
  query: string;
  /** The sentences to either side of it, or empty. */
  before: string;
  after: string;
}

/** How much of the document to either side is read: room for a long sentence and its neighbour. */
const REACH = 1500;

/** How much of a sentence that never ends is kept to either side. The models gain nothing from more. */
const LONGEST_SIDE = 400;

/** Takes the operator's place while sentences are split, since `* ` could pass for a bullet. */
const STAND_IN = "\uE000";

export function passageAround(document: ProseDocument, { start, end }: Span): Passage {
  return new Passage(document, { start: start - REACH, end: end + REACH });
}

/** The query that `operator` makes in place of `gap`, a stretch of the passage's prose. */
export function queryContext({ prose }: Passage, gap: Span, operator: string): QueryContext {
  const head = prose.slice(Math.max(0, gap.start - REACH), gap.start);
  const text = head + STAND_IN + prose.slice(gap.end, gap.end + REACH);
  const sentences = splitSentences(text);
  const index = sentences.findIndex(({ end }) => end > head.length);
  const neighbour = (span: Span | undefined): string => (span ? oneLine(text.slice(span.start, span.end)) : "");
  const left = lastWords(oneLine(text.slice(sentences[index].start, head.length)));
  const right = firstWords(oneLine(text.slice(head.length + 1, sentences[index].end)));
  return {
    query: literal(left.replace(/^\* /, "")) + operator + literal(right),
    before: lastWords(neighbour(sentences[index - 1])),
    after: firstWords(neighbour(sentences[index + 1])),
  };
}

function oneLine(prose: string): string {
  return tidy(prose.replaceAll("\n", " "));
}

function literal(text: string): string {
  return text.replace(/\\+(?=[*[\]{}#]|$)/g, "").replace(/[*[\]{}#]/g, "\\$&");
}

function firstWords(text: string): string {
  return text.length > LONGEST_SIDE ? text.slice(0, Math.max(0, text.lastIndexOf(" ", LONGEST_SIDE))) : text;
}

function lastWords(text: string): string {
  return text.length > LONGEST_SIDE ? text.slice(-LONGEST_SIDE).replace(/^\S* ?/, "") : text;
}
