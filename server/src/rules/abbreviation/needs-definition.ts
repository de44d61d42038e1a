import type { WordKnowledge } from "../../lexicon/word-knowledge.js";
import { Memo } from "../../memo.js";
import type { Span } from "../../prose/span.js";
import { followedBy, precededBy } from "../neighbours.js";
import { type RuleContext, shared } from "../rule.js";
import { FAMILIAR } from "./familiar.js";

/** Whether a reader would ask what these capitals stand for. With a digit they are most often a gene or a code. */
export function needsDefinition(short: string, context: RuleContext): boolean {
  return unfamiliar(context.lexicon, context).get(short) && !context.accepted.some((list) => list.has(short));
}

const unfamiliar = shared(
  (lexicon: WordKnowledge) =>
    new Memo(
      (short) =>
        INITIALISM.test(short) && !FAMILIAR.has(short) && !ROMAN_NUMERAL.test(short) && !isShouted(short, lexicon),
    ),
);

/**
 * What the words around a mention make of it. `explained`: they seem to say what it means, though their letters do not
 * match. `name`: it is a product, a trial, a gene or a place. `unclear`: it is part of a code, or of a remark in brackets.
 */
export function settingOf(text: string, { start, end }: Span): "explained" | "name" | "unclear" | "sentence" {
  if (hasGlossAfter(text, end) || hasGlossBefore(text, start)) return "explained";
  if (hasNameAfter(text, end) || hasNameBefore(text, start)) return "name";
  return isUnclearBefore(text, start) || isUnclearAfter(text, end) ? "unclear" : "sentence";
}

function isShouted(short: string, lexicon: WordKnowledge): boolean {
  const word = short.toLowerCase();
  if (lexicon.form(word) !== word) return false;
  return lexicon.logFrequency(word) > (short.length > 3 ? RARE_WORD : COMMON_WORD);
}

/** Once in a million words, and once in ten thousand. Many a short initialism spells a rarer word. */
const RARE_WORD = Math.log(1e-6);
const COMMON_WORD = Math.log(1e-4);

const isUnclearBefore = precededBy(/[/:%]|\d |\([^()]{0,40}/);
const isUnclearAfter = followedBy(/[/(:]|-[^a-z]| ?\d{1,9}[-,)]|[^()]{0,40}\)/);

const INITIALISM = /^(?:[a-hj-z]?[A-Z]{2,6}|[A-Z]{1,3}o[A-Z]{1,2})$/;
const ROMAN_NUMERAL = /^[A-C]?[IVX]{2,}[A-C]?$|^I[ABC]$/;

const hasGlossAfter = followedBy(
  /(?: group| arm)?(?: [([](?:[A-Za-z-]{2,32} [A-Za-z]|[a-z-]{5,32}[);,])|: [a-z]| ?= ?[a-z]{3}| (?:stands for|denotes|means|signifies|indicates)|[”"])/,
);
const hasGlossBefore = precededBy(
  /(?:\w ?[([]|\b(?:called|termed|named|known as|referred to as|abbreviated(?: as)?|hereafter|[Gg]roups?|arm) (?:the )?|\([^()]{0,40}[a-z][;,] )/,
);

const hasNameBefore = precededBy(
  /(?:[a-z,] [A-Z][a-z]\w{0,24},? |\b(?:Dr|Prof)\.? |[.@#_&]|[A-Z]{2} |\b(?:genes?|genotypes?|software|package|using|[Mm]odel|[mµμn]M) )/,
);
const hasNameAfter = followedBy(
  /(?:[®™©@_&$]| \([A-Z]{1,4}\d|(?: and [A-Z]{2,6})? (?:groups?|arms?|virus)\b|\.\w|:? ?\(?(?:v|ver\.?|[Vv]ersion) ?\d| [A-Z][A-Za-z\d]| \d{3,4}\b(?! ?[a-zµμ%])| \d{1,4}\.\d\b| (?:[a-z]{1,24} )?(?:stud(?:y|ies)|trials?|cohort|project|program(?:me)?|software|package|database|registry|system|statement|genes?|genotypes?|alleles?|carriers|mutations?|polymorphisms?|expression|mRNA|proteins?|kit|buffer|medium|reagent|solution|columns?|cells|strains?|device|vaccine|et al)\b)/,
);
