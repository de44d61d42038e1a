import { type LanguageChange, spansInOtherLanguages } from "../../prose/marked-languages.js";
import type { Span } from "../../prose/span.js";
import type { DocumentRule, Gathered, Problem } from "../rule.js";
import type { ForeignPassage } from "./detect/foreign-passages.js";
import { surveyOf } from "./spelling-rules.js";

interface Facts {
  passages: (ForeignPassage & { opening: Span })[];
  languages: readonly LanguageChange[];
  /** Where the block's markup leaves another language set, the first word in that language. */
  firstWord?: Span;
}

/** Passages that are parted by no more than a heading or a short paragraph are one. In characters. */
const LONGEST_GAP = 400;
/** The note marks only the opening of a passage, in characters. */
const OPENING = /^[^\n]{1,40}(?![\p{L}\p{M}])|^[^\n]/u;

const MARKED = "The text from here on is marked as not in English, so its spelling is not checked.";

export const otherLanguageRule: DocumentRule<Facts> = {
  id: "spelling/other-language",
  description: "A passage that is not in English.",
  help: "It gets this one note. Its words are neither checked nor changed.",
  severity: "hint",
  example: {
    wrong: "Gracias a todos los pacientes por su ayuda con la investigación.",
    right: "Thanks to all the patients for their help with the research.",
  },
  scope: "document",
  gather(block, context) {
    const openingOf = ({ start, end }: Span): Span => {
      return { start, end: start + OPENING.exec(block.text.slice(start, end))![0].length };
    };
    const wordFrom = (offset: number): Span | undefined => {
      const word = /\p{L}+/u.exec(block.text.slice(offset));
      return word ? { start: offset + word.index, end: offset + word.index + word[0].length } : undefined;
    };
    const [marked] = spansInOtherLanguages(block.languages, Infinity);
    const isMarked = marked?.end === Infinity;
    return {
      passages: surveyOf(block, context).foreign.map((passage) => ({ ...passage, opening: openingOf(passage) })),
      firstWord: wordFrom(isMarked ? block.toText(marked.start) : 0),
      languages: block.languages,
    };
  },
  judge(blocks) {
    const notes: Problem[] = [];
    const marked = markedToTheEnd(blocks);
    let lastEnd = -Infinity;
    for (const { start: offset, facts } of blocks) {
      for (const { start, end, opening, language } of facts.passages) {
        const message = `The passage that starts here seems to be in ${language}, so its spelling is not checked.`;
        const isNew = offset + start - lastEnd > LONGEST_GAP && offset + start < (marked?.start ?? Infinity);
        if (isNew) notes.push({ start: offset + opening.start, end: offset + opening.end, message });
        lastEnd = offset + end;
      }
    }
    return marked ? [...notes, { ...marked, message: MARKED }] : notes;
  },
};

/** The first word of a text that is marked as in another language from there on. A template may have said so. */
function markedToTheEnd(blocks: Gathered<Facts>[]): Span | undefined {
  const changes = blocks.flatMap(({ facts }, at) => facts.languages.map((change) => ({ ...change, at })));
  const last = spansInOtherLanguages(changes, Infinity).at(-1);
  const block = last?.end === Infinity ? blocks.slice(last.start).find(({ facts }) => facts.firstWord) : undefined;
  return block && { start: block.start + block.facts.firstWord!.start, end: block.start + block.facts.firstWord!.end };
}
