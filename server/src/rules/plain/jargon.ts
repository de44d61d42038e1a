import { inCaseOf } from "../../lexicon/casing.js";
import type { Dialect } from "../../lexicon/dialects.js";
import type { WordKnowledge } from "../../lexicon/word-knowledge.js";
import type { Span } from "../../prose/span.js";
import { followedBy, precededBy } from "../neighbours.js";
import { type DocumentRule, type Problem, type ProseBlock, type RuleContext, shared } from "../rule.js";
import { WordScan } from "../word-scan.js";

export const jargonRule: DocumentRule<Jargon[]> = {
  id: "plain/jargon",
  description: "The first use of a medical term that has lay words, unless it is explained there.",
  help: "Use the lay words, or keep the term and explain it once. They are near in meaning, and not always the same.",
  severity: "information",
  example: { wrong: "You have dyspnea.", right: "You have dyspnea (shortness of breath)." },
  scope: "document",
  gather: jargonIn,
  judge: (blocks, context) => {
    const seen = new Set<string>();
    const problems: Problem[] = [];
    for (const { start, facts } of blocks) {
      for (const jargon of facts) {
        if (seen.has(jargon.term)) continue;
        seen.add(jargon.term);
        if (jargon.isExplained) continue;
        problems.push({ start: start + jargon.start, end: start + jargon.end, ...advise(jargon, context) });
      }
    }
    return problems;
  },
};

/** A term's first use in a block. */
interface Jargon extends Span {
  term: string;
  lay: string[];
  typed: string;
  isExplained: boolean;
}

function jargonIn({ text }: ProseBlock, context: RuleContext): Jargon[] {
  const found = new Map<string, Jargon>();
  let free = 0;
  termsByFirstWord(context.lexicon, context).each(text, (terms, start, word) => {
    if (start < free) return;
    for (const { term, lay, pattern } of terms) {
      if (pattern) pattern.lastIndex = start + word.length;
      const rest = pattern ? pattern.exec(text)?.[0] : "";
      if (rest === undefined) continue;
      const end = (free = start + word.length + rest.length);
      if (found.has(term) || /\d/.test(text[end] ?? "")) return;
      const isExplained = isExplainedBefore(text, start) || isExplainedAfter(text, end);
      return void found.set(term, { start, end, term, lay, typed: word + rest, isExplained });
    }
  });
  return [...found.values()];
}

const advise = shared(({ typed, term, lay }: Jargon, context): Omit<Problem, "start" | "end"> => {
  const { lexicon, dialect = lexicon.dialectOf(typed) } = context;
  const phrases = lay.map((phrase) => inDialect(phrase, dialect ?? "en-US", lexicon));
  // The lay words are singular.
  const replacements = /s$/i.test(typed) && !term.endsWith("s") ? [] : phrases;
  const texts = [...replacements.map((phrase) => inCaseOf(typed, phrase)), `${typed} (${phrases[0]})`];
  return {
    message: `A patient may not know "${typed.replace(/\s+/g, " ")}", which in lay words is "${phrases[0]}".`,
    suggestions: texts.map((text) => ({ text })),
  };
});

function inDialect(phrase: string, dialect: Dialect, lexicon: WordKnowledge): string {
  return phrase.replace(/[a-z]{4,}/g, (word) => lexicon.inDialect(word, dialect));
}

/** Each has a pattern for the rest of its words, in either dialect. The last word may be a plural. */
const termsByFirstWord = shared(
  (lexicon: WordKnowledge) =>
    new WordScan((word) => {
      const american = lexicon.inDialect(word.toLowerCase(), "en-US");
      const singular = american.endsWith("s") ? lexicon.layTermsFrom(american.slice(0, -1)) : [];
      const terms = [...lexicon.layTermsFrom(american), ...singular.filter(({ term }) => !term.includes(" "))];
      if (terms.length === 0) return undefined;
      return terms.map(({ term, lay }) => {
        const rest = term
          .split(" ")
          .slice(1)
          .map((next) => String.raw`(?: | ?\n *)(?:${next}|${lexicon.inDialect(next, "en-GB")})`);
        return { term, lay, pattern: rest.length > 0 ? new RegExp(String.raw`${rest.join("")}s?\b`, "iy") : undefined };
      });
    }),
);

const isExplainedBefore = precededBy(/(?:\(|\b(?:called|known as|call (?:it|this))\s)(?:an? |the )?["“]?/);
const isExplainedAfter = followedBy(
  /["”]?(?:\s\((?!\d)|,?\s(?:which |that |this )?means\b|,\swhich is\s|\sis when\b)/,
);
