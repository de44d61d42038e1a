import { keyOf } from "../../lexicon/key.js";
import {
  type Advice,
  type BlockRule,
  type Gathered,
  type Problem,
  type ProseBlock,
  type RuleContext,
  shared,
} from "../rule.js";
import type { Survey } from "./detect/checker.js";
import type { FlaggedWord } from "./flagged-word.js";
import { mergeHabits, type Usage, usageOf } from "./usage.js";

export const surveyOf = shared(({ text }: ProseBlock, context) => context.speller.survey(text, context));

const habitsOf = shared((blocks: Gathered<Survey>[]) => mergeHabits(blocks.map(({ facts }) => facts.habits)));

type WordRule = BlockRule<FlaggedWord & Problem, Survey, Usage>;

const evidence: WordRule["evidence"] = {
  gather: surveyOf,
  about: ({ word }, blocks, context) => usageOf(keyOf(word), habitsOf(blocks, context)),
};

export const spellingRule: WordRule = {
  id: "spelling",
  description: "A word that is misspelled or unknown.",
  help: "Choose a suggestion, or add the word to a word list if it is right. Check a drug's name before you change it.",
  severity: "information",
  example: { wrong: "She has pnuemonia.", right: "She has pneumonia." },
  flagsWords: true,
  scope: "block",
  find: (block, context) =>
    surveyOf(block, context)
      .findings.filter(({ kind }) => kind === "spelling")
      .map((flagged) => ({ ...flagged, message: `Unknown word "${flagged.word}".` })),
  advise,
  evidence,
};

export const dialectRule: WordRule = {
  id: "dialect",
  description: "A word that is spelled as in the other dialect.",
  help: "It is flagged only where a dialect is set. Names, such as the World Health Organization, keep their spelling.",
  severity: "information",
  example: { wrong: "She has anemia.", right: "She has anaemia.", dialect: "en-GB" },
  flagsWords: true,
  scope: "block",
  find: (block, context) =>
    surveyOf(block, context)
      .findings.filter(({ kind }) => kind === "dialect")
      .map((flagged) => ({
        ...flagged,
        message: `"${flagged.word}" is not the ${context.dialect === "en-GB" ? "British" : "US"} spelling.`,
      })),
  advise,
  evidence,
};

function advise({ text }: ProseBlock, flagged: FlaggedWord, context: RuleContext, usage: Usage): Advice {
  const advice = context.speller.advise(text, flagged, context, usage);
  const suggestions = advice.suggestions.map(({ generic, ...rest }) =>
    generic && generic.toLowerCase() !== rest.text.toLowerCase() ? { ...rest, generic } : rest,
  );
  return { ...advice, suggestions };
}
