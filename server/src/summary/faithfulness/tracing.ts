import { isNegation } from "../../lexicon/negations.js";
import { withoutStatistics } from "../prose/statistics.js";
import { stem, wordSet } from "../words.js";
import { readSentences, type Sentence, type Token } from "./scope.js";
import { readStudy } from "./study.js";

/**
 * Tells whether a statement is the text's own with words left out. The filter drops what is shown to be false, and
 * what is left may still swap two groups or state an aim as a result. What can be traced cannot.
 */
export class Tracing {
  /** By a word's own form: "stop it" is a plan, and "stopped it" a fact. */
  private readonly places = new Map<string, Place[]>();
  /** A result is true only with its own groups and outcome, so a study's sentences are never spliced. */
  private readonly isStudy: boolean;
  /** An illness that was treated is no longer one that the patient has. */
  private readonly isOver: boolean;

  constructor(text: string, isDrug: (word: string) => boolean = () => false) {
    const sentences = readSentences(withoutStatistics(text));
    const { results, isUnfinished } = readStudy(readSentences(text));
    this.isStudy = isUnfinished || results.length > 0;
    this.isOver = PAST_COURSE.test(text);
    for (const sentence of sentences) {
      const words = wordsIn(sentence).map((word) => ({ ...word, isDrug: isDrug(word.word) }));
      words.forEach(({ word }, index) => {
        if (!this.places.has(word)) this.places.set(word, []);
        this.places.get(word)!.push({ words, index });
      });
    }
  }

  allows(summary: string): boolean {
    return readSentences(summary).every((sentence) => this.tracesSentence(wordsIn(sentence)));
  }

  /** Follows every place in the text that the words so far may have reached. */
  private tracesSentence(draft: Word[]): boolean {
    let reached: Place[] = [];
    for (const [index, word] of draft.entries()) {
      const mayBreak = index === 0 || (!this.isStudy && word.joint === "has" && reached.some(mayEndAt));
      const follows = (place: Place): boolean => reached.some((earlier) => goesOn(earlier, place, word));
      reached = (this.places.get(word.word) ?? []).filter(
        (place) => follows(place) || (mayBreak && this.mayStartAt(place, word)),
      );
      if (reached.length === 0) return false;
    }
    return reached.some(mayEndAt);
  }

  private mayStartAt({ words, index }: Place, { joint }: Word): boolean {
    const before = words.slice(0, index).filter(({ isAside }) => !isAside);
    if (this.isStudy) return before.length === 0;
    if (joint === "has") return (!this.isOver || words[index].joint === "has") && isLeftOutSafely(before);
    return before.every((word) => word.clause !== words[index].clause && !isCondition(word));
  }
}

/** A word that says something, with what stands between it and the one before. */
interface Word extends Token {
  /** A statement may go on from elsewhere in the text after "the patient has", and after nothing else. */
  joint?: "and" | "has";
  /** In brackets. */
  isAside: boolean;
  isDrug?: boolean;
}

interface Place {
  words: Word[];
  index: number;
}

function goesOn(earlier: Place, later: Place, { joint }: Word): boolean {
  if (earlier.words !== later.words || earlier.index >= later.index) return false;
  const passed = later.words.slice(earlier.index + 1, later.index + 1).filter(({ isAside }) => !isAside);
  const skipped = passed.filter((word) => word !== later.words[later.index]);
  // "Stop A and start B" must not become "stop A and B", nor "stop B".
  const isAcrossJoint = joint === "and" || passed.some((word) => word.joint === "and");
  return skipped.length === 0 || (!isAcrossJoint && isLeftOutSafely(skipped));
}

function mayEndAt({ words, index }: Place): boolean {
  return !words.slice(index + 1).some(({ word, isAside }, at) => {
    return (
      RESERVATIONS.has(word) || (isNegation(word) && (isAside || words[index + 1 + at].clause === words[index].clause))
    );
  });
}

function isLeftOutSafely(words: Word[]): boolean {
  return words.length <= LONGEST_OMISSION && !words.some(qualifies);
}

function qualifies(word: Word): boolean {
  // Without its drug, "your last warfarin dose" would be read of whichever was named before.
  return isNegation(word.word) || isCondition(word) || QUALIFIERS.has(word.word) || word.isDrug === true;
}

function isCondition({ word }: Word): boolean {
  return CONDITIONS.has(word);
}

function wordsIn({ text, tokens }: Sentence): Word[] {
  const words: Word[] = [];
  let joint: Word["joint"];
  let depth = 0;
  for (const token of tokens) {
    const { word } = token;
    depth = Math.max(0, depth + Number(word === "(") - Number(word === ")"));
    if (/^(?:[,;:]|and|so)$/.test(word)) joint = "and";
    else if (/^ha(?:s|d|ve)$/.test(word) && isOnlyThePatient(text.slice(0, token.start))) joint = "has";
    if (/^[,;:()?]$/.test(word) || FRAMING.has(stem(word))) continue;
    words.push({ ...token, joint, isAside: depth > 0 });
    joint = undefined;
  }
  return words;
}

function isOnlyThePatient(opening: string): boolean {
  return PATIENT.test(opening) && !/\b(?:is|are|was|were|has|had|have|and)\b/.test(opening);
}

const PATIENT = /\b(?:s?he|you|patient|man|woman|boy|girl|old|mrs?|ms|\d+[mf])\b/;
const PAST_COURSE =
  /\b(?:discharged|discharge (?:summary|diagnos\w+)|underwent|post-?op\w*|resolved|recovered|was admitted|(?:went|goes) home|died)\b/i;
/** An adjective or two. */
const LONGEST_OMISSION = 2;

/** A summary may add or drop these. */
const FRAMING = new Set(
  [
    ...wordSet(`a an the this these that there it is are was were be been being has have had and so of in on at to for
      with by which who he she his her patient man woman boy girl year old mr mrs also then study trial result show
      assessment impression diagnosis plan`),
  ].map(stem),
);
const CONDITIONS = wordSet("if unless whether when until");
/** Without one of these, a doubt or an aim reads as a fact, and what the writer did as the patient's own doing. */
const QUALIFIERS =
  wordSet(`may might could can would will should must possible possibly probable probably likely unlikely
  suspected suspicious concern concerning query differential risk history consider considered suggest suggests suggested aim aimed aims objective purpose except only
  than versus vs compared or but before after previous previously i we please`);
const RESERVATIONS = wordSet("but although though however except unless if only unlikely");
