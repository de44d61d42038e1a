import type { Span } from "../../prose/span.js";
import type { RuleContext } from "../rule.js";
import { FAMILIAR } from "./familiar.js";

/** Whether a reader would ask what these capitals stand for. With a digit they are most often a gene or a code. */
export function needsDefinition(short: string, context: RuleContext): boolean {
  if (!INITIALISM.test(short) || FAMILIAR.has(short) || ROMAN_NUMERAL.test(short)) return false;
  return !isShouted(short, context) && !context.accepted.some((list) => list.has(short));
}

/**
 * What the words around a mention make of it. `explained`: they seem to say what it means, though their letters do not
 * match. `name`: it is a product, a trial, a gene or a place. `unclear`: it is part of a code, or of a remark in brackets.
 */
export function settingOf(text: string, { start, end }: Span): "explained" | "name" | "unclear" | "sentence" {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  if (GLOSS_AFTER.test(after) || GLOSS_BEFORE.test(before)) return "explained";
  if (NAME_AFTER.test(after) || NAME_BEFORE.test(before)) return "name";
  const isInBrackets = before.lastIndexOf("(") > before.lastIndexOf(")") || /^[^(]*\)/.test(after);
  return isInBrackets || /^(?:[/(:]|-[^a-z]| ?\d+[-,)])/.test(after) || /[/:%]$/.test(before) ? "unclear" : "sentence";
}

function isShouted(short: string, { lexicon }: RuleContext): boolean {
  const word = short.toLowerCase();
  if (lexicon.form(word) !== word) return false;
  return lexicon.logFrequency(word) > (short.length > 3 ? RARE_WORD : COMMON_WORD);
}

/** Once in a million words, and once in ten thousand. Many a short initialism spells a rarer word. */
const RARE_WORD = Math.log(1e-6);
const COMMON_WORD = Math.log(1e-4);

const REACH = 40;

const INITIALISM = /^(?:[a-z]?[A-Z]{2,6}|[A-Z]{1,3}o[A-Z]{1,2})$/;
const ROMAN_NUMERAL = /^[A-C]?[IVX]{2,}[A-C]?$|^I[ABC]$/;

const GLOSS_AFTER =
  /^(?: group| arm)?(?: [([](?:[A-Za-z-]{2,} [A-Za-z]|[a-z-]{5,}[);,])|: [a-z]| ?= ?[a-z]{3}| (?:stands for|denotes|means|signifies|indicates)|[”"])/;
const GLOSS_BEFORE =
  /(?:\w ?[([]|\b(?:called|termed|named|known as|referred to as|abbreviated(?: as)?|hereafter|[Gg]roups?|arm) (?:the )?|\([^()]*[a-z][;,] )$/;

const NAME_BEFORE =
  /(?:[a-z,] [A-Z][a-z]\w*,? |\b(?:Dr|Prof)\.? |[.@#_&]|[A-Z]{2} |\b(?:genes?|genotypes?|software|package|[Mm]odel|[mµμn]M) )$/;
const NAME_AFTER =
  /^(?:[®™©@_&]|\.\w|:? ?\(?(?:v|ver\.?|[Vv]ersion) ?\d| [A-Z][a-z]| [A-Z]{2}| \d{3,4}\b(?! ?[a-zµμ%])| \d+\.\d\b| (?:[a-z]+ )?(?:stud(?:y|ies)|trials?|cohort|project|program(?:me)?|software|package|database|registry|system|statement|genes?|genotypes?|alleles?|carriers|mutations?|polymorphisms?|expression|mRNA|proteins?|kit|device|vaccine|et al)\b)/;
