import { type Advice, type BlockRule, type Problem, type ProseBlock, type RuleContext, shared } from "../rule.js";
import type { Finding } from "./finding.js";

const flaggedWords = shared(({ text }: ProseBlock, context) => context.speller.check(text, context));

export const spellingRule: BlockRule<Finding & Problem> = {
  id: "spelling",
  description: "A word that is misspelled or unknown.",
  help: "Choose a suggestion, or add the word to a word list if it is right. Check a drug's name before you change it.",
  severity: "information",
  example: { wrong: "She has pnuemonia.", right: "She has pneumonia." },
  flagsWords: true,
  scope: "block",
  find: (block, context) =>
    flaggedWords(block, context)
      .filter(({ kind }) => kind === "spelling")
      .map((flagged) => ({ ...flagged, message: `Unknown word "${flagged.word}".` })),
  advise,
};

export const dialectRule: BlockRule<Finding & Problem> = {
  id: "dialect",
  description: "A word that is spelled as in the other dialect.",
  help: "It is flagged only where a dialect is set. Names, such as the World Health Organization, keep their spelling.",
  severity: "information",
  example: { wrong: "She has anemia.", right: "She has anaemia.", dialect: "en-GB" },
  flagsWords: true,
  scope: "block",
  find: (block, context) =>
    flaggedWords(block, context)
      .filter(({ kind }) => kind === "dialect")
      .map((flagged) => ({
        ...flagged,
        message: `"${flagged.word}" is not the ${context.dialect === "en-GB" ? "British" : "US"} spelling.`,
      })),
  advise,
};

function advise({ text }: ProseBlock, flagged: Finding, context: RuleContext): Advice {
  const advice = context.speller.advise(text, flagged, context);
  const suggestions = advice.suggestions.map(({ generic, ...rest }) =>
    generic && generic.toLowerCase() !== rest.text.toLowerCase() ? { ...rest, generic } : rest,
  );
  return { ...advice, suggestions };
}
