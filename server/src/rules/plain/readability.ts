import { splitSentences } from "../../prose/sentences.js";
import type { Span } from "../../prose/span.js";
import { precededBy } from "../neighbours.js";
import {
  type BlockRule,
  type DocumentRule,
  type Gathered,
  type ProseBlock,
  type RuleContext,
  shared,
} from "../rule.js";
import { WordScan } from "../word-scan.js";

export const longSentenceRule: BlockRule = {
  id: "plain/long-sentence",
  description: "A sentence of more than 25 words.",
  help: "Give each sentence one idea, or make a list.",
  severity: "information",
  example: {
    wrong:
      "Take one tablet each day with food, and if you feel sick or have a rash or any other new sign that worries you, stop and call us.",
    right: "Take one tablet each day with food. If you feel sick or have a rash, stop and call us.",
  },
  scope: "block",
  find: (block, context) =>
    sentencesIn(block, context)
      .filter(({ words }) => words > MOST_WORDS)
      .map(({ start, end, words }) => ({
        start,
        end,
        message: `This sentence has ${words} words, and more than ${MOST_WORDS} are hard to follow.`,
      })),
};

export const readingGradeRule: DocumentRule<Counts> = {
  id: "plain/reading-grade",
  description: "A document above the eighth reading grade, by the Flesch-Kincaid formula.",
  help: "Shorter sentences and shorter words lower it. While this rule is on, VS Code's status item shows the grade.",
  severity: "information",
  example: {
    wrong: "Immediate discontinuation of medication is necessary following any allergic manifestation.",
    right: "Stop the tablets at once if you get a rash.",
  },
  scope: "document",
  gather: countReadability,
  judge: (blocks) => {
    const grade = readingGrade(blocks);
    if (grade === undefined || grade <= HIGHEST_GRADE) return [];
    const { start, facts } = blocks.find(({ facts }) => facts.firstWord)!;
    const message = `This document reads at grade ${grade}, and many adults cannot follow one above grade ${HIGHEST_GRADE}.`;
    return [{ start: start + facts.firstWord!.start, end: start + facts.firstWord!.end, message }];
  },
};

/** The US school grade of Kincaid and others (1975), over whole sentences: a heading or a table's cell is none. */
export function readingGrade(blocks: Gathered<Counts>[]): number | undefined {
  const total = (name: "sentences" | "words" | "syllables"): number =>
    blocks.reduce((sum, { facts }) => sum + facts[name], 0);
  const words = total("words");
  if (words === 0) return undefined;
  return Math.max(1, Math.round((0.39 * words) / total("sentences") + (11.8 * total("syllables")) / words - 15.59));
}

function countReadability(block: ProseBlock, context: RuleContext): Counts {
  const sentences = sentencesIn(block, context);
  const [first] = sentences;
  return {
    sentences: sentences.length,
    words: sentences.reduce((sum, { words }) => sum + words, 0),
    syllables: sentences.reduce((sum, { syllables }) => sum + syllables, 0),
    firstWord: first && { start: first.start, end: first.start + block.text.slice(first.start).search(/\s|$/) },
  };
}

interface Counts {
  sentences: number;
  words: number;
  syllables: number;
  firstWord?: Span;
}

/** The usual limits in guides to writing for patients. */
const MOST_WORDS = 25;
const HIGHEST_GRADE = 8;

const sentencesIn = shared(({ text }: ProseBlock) => {
  const sentences = splitSentences(text)
    .filter(({ end }) => endsWithStop(text, end))
    .map(({ start, end }) => ({ start, end, words: 0, syllables: 0 }));
  let index = 0;
  SYLLABLES.each(text, (syllables, start) => {
    while (index < sentences.length && sentences[index].end <= start) index++;
    if (index === sentences.length || start < sentences[index].start || goesOnAWord(text.charCodeAt(start - 1))) return;
    sentences[index].words++;
    sentences[index].syllables += syllables;
  });
  return sentences.filter(({ words }) => words > 0);
});

const endsWithStop = precededBy(/[.?!]["”’)\]]?/);

/** After an apostrophe, a full stop or an accented letter, as in `it's`, `e.g.` and `Sjögren`. */
function goesOnAWord(code: number): boolean {
  return code === 0x27 || code === 0x2019 || code === 0x2e || (code >= 0xc0 && code <= 0x24f);
}

/** Runs of vowels, less the silent endings. The `i` of `ia` and `io` is said apart, but not in `-tion` or `-cial`. */
const SYLLABLES = new WordScan((word) =>
  word
    .toLowerCase()
    .split("-")
    .reduce((sum, part) => {
      const spoken = part.replace(/[^a-z]/g, "").replace(SILENT_ENDING, "");
      return sum + Math.max(1, spoken.match(/i(?=[ao])(?<![cstx]i)|[aeiouy]+/g)?.length ?? 0);
    }, 0),
);

const SILENT_ENDING = /(?<=[^aeiouyl]|[aeiouy]l)e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouycgsxzhl])es$/;
