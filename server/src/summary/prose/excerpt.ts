import { isNegation } from "../../lexicon/negations.js";
import type { TaggedWord } from "../salience/tagger.js";
import { fold, FUNCTION_WORDS, wordsOf } from "../words.js";
import { isNeeded, keySentences } from "./key-sentences.js";
import { MOST_STATEMENT_WORDS } from "./statement.js";
import { withoutStatistics } from "./statistics.js";

/** The vital sentences that fit a summary. Only the first, and a study's subject, are cut short to fit. */
export function excerptOf(text: string, words: TaggedWord[]): string {
  let room = MOST_STATEMENT_WORDS;
  const needed = keySentences(text, words).filter(isNeeded);
  const fitting = needed.flatMap(({ text: sentence, start, role }, rank) => {
    let kept = withoutStatistics(sentence)
      .replace(/[,;]$/, " …")
      .replace(/(?<=[\p{L}\d%)])$/u, ".")
      .replace(PART_OF_AN_ABSTRACT, "");
    if (role === "subject" && sizeOf(kept) > room) kept = kept.replace(LEAD_TO_AN_AIM, "Aim: to ");
    const mayCut = rank === 0 || (role === "subject" && room >= SHORTEST_SUBJECT);
    if (mayCut && sizeOf(kept) > room) kept = cutShort(kept, room, rank === 0);
    if (sizeOf(kept) > room) return [];
    room -= sizeOf(kept);
    return { kept, start };
  });
  return fitting
    .sort((first, second) => first.start - second.start)
    .map(({ kept }) => kept)
    .join(" ");
}

const SHORTEST_SUBJECT = 10;
const OPENS_PHRASE = /^(?:in|on|at|for|among|with|who|which|that|after|before|during|by|using)$/;
/** Cut before this, "70 years or older" would be one age. */
const BOUND =
  /^(?:[a-z%]+ )?(?:or|and) (?:older|younger|more|less|fewer|over|under|above|below|higher|lower|greater|longer)\b/;
const PART_OF_AN_ABSTRACT =
  /^(?:(?:Background|Methods?|Results?|Findings): |(?:METHODS?|RESULTS?|FINDINGS):? )(?=[\p{Lu}\d])/u;
const LEAD_TO_AN_AIM = /^.{0,80}?\b(?:aims?|aimed|objectives?|purpose|goal|sought|designed)\b.{0,60}?\bto:? /i;

function sizeOf(text: string): number {
  return wordsOf(text).length;
}

/** Ends before a phrase, with an ellipsis. A claim whose end has a negation keeps that end instead. */
function cutShort(sentence: string, room: number, isClaim: boolean): string {
  const pieces = sentence.split(" ");
  const fits = (part: string[]): boolean => sizeOf(part.join(" ")) <= room;
  const isAfterContent = (at: number): boolean =>
    !FUNCTION_WORDS.has(fold(pieces[at - 1])) && !BOUND.test(pieces.slice(at, at + 3).join(" "));
  const isBreak = (at: number): boolean =>
    isAfterContent(at) &&
    (OPENS_PHRASE.test(pieces[at]) || /[,;:.]$/.test(pieces[at - 1])) &&
    !/\([^)]*$/.test(pieces.slice(0, at).join(" "));
  const cuts = pieces.map((_, at) => at).slice(1);
  const ends = cuts.filter((at) => fits(pieces.slice(0, at)));
  const end = ends.slice(ends.length >> 1).findLast(isBreak) ?? ends.findLast(isAfterContent) ?? 1;
  if (!isClaim || !wordsOf(fold(pieces.slice(end).join(" "))).some(isNegation)) {
    return `${pieces
      .slice(0, end)
      .join(" ")
      .replace(/[,;:.]$/, "")} …`;
  }
  const starts = cuts.filter((at) => fits(pieces.slice(at)));
  return `… ${pieces.slice(starts.find(isBreak) ?? starts[0]).join(" ")}`;
}
