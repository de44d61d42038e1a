import { drugClassOf } from "../../lexicon/drug-classes.js";
import { splitSentences } from "../../prose/sentences.js";
import type { Span } from "../../prose/span.js";
import { spellOutSymbols } from "../prose/symbols.js";
import { fold, type SummaryLexicon } from "../words.js";

/** The text as the tagger reads it, in training too: passages of like size, cut at the ends of sentences. */
export function passagesOf(lexicon: SummaryLexicon, text: string): InputWord[][] {
  const sentences = splitSentences(text).map((sentence) => readSentence(lexicon, text, sentence));
  const total = sentences.reduce((sum, { length }) => sum + length, 0);
  const target = total / Math.ceil(total / USUAL_PASSAGE_WORDS);
  const passages: InputWord[][] = [];
  for (const word of sentences.flat()) {
    const size = passages.at(-1)?.length ?? Infinity;
    if (size >= (word.opensSentence ? target : MOST_PASSAGE_WORDS)) passages.push([]);
    passages.at(-1)!.push(word);
  }
  return passages;
}

/** A word with the punctuation that clings to it. */
export interface InputWord extends Span {
  /** In small letters, respelled if the lexicon lacks it, and with its class if it is a drug. No one is shown this. */
  input: string;
  opensSentence: boolean;
}

const USUAL_PASSAGE_WORDS = 150;
const MOST_PASSAGE_WORDS = 200;
const LONGEST_INPUT = 60;
const SHORTEST_RESPELLED = 5;
/** Patients often leave out the space after a comma or a full stop. */
const WORD = /\S+?(?:(?<=\p{L}{2}[,;.?!]+)(?=\p{L})|(?!\S))/gu;

function readSentence(lexicon: SummaryLexicon, text: string, sentence: Span): InputWord[] {
  const words = [...text.slice(sentence.start, sentence.end).matchAll(WORD)].map(({ 0: typed, index }, place) => ({
    start: sentence.start + index,
    end: sentence.start + index + typed.length,
    opensSentence: place === 0,
    input: fold(spellOutSymbols(typed.slice(0, LONGEST_INPUT))).replace(/[a-z']+/g, (word) => explain(lexicon, word)),
  }));
  // The model sees no line ends.
  const last = words.at(-1);
  if (last && /[\p{L}\d]$/u.test(last.input) && sentence.end < text.length) last.input += ".";
  return words;
}

function explain(lexicon: SummaryLexicon, typed: string): string {
  const word = (typed.length >= SHORTEST_RESPELLED && lexicon.respell?.(typed)?.toLowerCase()) || typed;
  const drugClass = lexicon.isDrug(word) && drugClassOf(lexicon.genericName?.(word)?.toLowerCase() ?? word);
  return drugClass && drugClass !== word ? `${word} (${drugClass})` : word;
}
