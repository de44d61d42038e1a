import type { WordKnowledge } from "../lexicon/word-knowledge.js";
import type { LanguageChange } from "../prose/marked-languages.js";
import type { Span } from "../prose/span.js";
import type { Family } from "./families.js";
import type { CheckOptions } from "./spelling/flagged-word.js";
import type { Speller } from "./spelling/speller.js";

export type Rule = BlockRule | DocumentRule | SentenceRule;

/** Sees one block at a time. What it finds is kept for as long as the block is unchanged. */
export interface BlockRule<Found extends Problem = Problem, Facts = unknown, Evidence = unknown> extends RuleEntry {
  scope: "block";
  find(block: ProseBlock, context: RuleContext): Found[];
  /** For advice that is too dear to give in `find`. It is asked once, when it is first needed. */
  advise?(block: ProseBlock, problem: Found, context: RuleContext, evidence: Evidence): Advice;
  /** What the rest of the document tells `advise`. The advice is worked out again when this plain data changes. */
  evidence?: {
    gather(block: ProseBlock, context: RuleContext): Facts;
    about(problem: Found, blocks: Gathered<Facts>[], context: RuleContext): Evidence;
  };
}

/**
 * Gathers facts from each block once, and judges them all after any edit that does more than move them. So facts are
 * plain data, or a function for what is seldom needed, and their offsets are named `start`, `end` or `…Start`. A verdict
 * may rest on the order of offsets, and never on their distance.
 */
export interface DocumentRule<Facts = unknown> extends RuleEntry {
  scope: "document";
  /** Rules that name the same function share its facts, and are handed the same array of them. */
  gather(block: ProseBlock, context: RuleContext): Facts;
  /** A problem's offsets are a block's `start` plus an offset in that block's text. */
  judge(blocks: Gathered<Facts>[], context: RuleContext): Problem[];
}

/** Needs the search models, so the second pass runs it. */
export interface SentenceRule extends RuleEntry {
  scope: "sentence";
}

/** What the settings, SARIF and docs/rules.md say of a rule. */
export interface RuleEntry {
  id: Family | `${Family}/${string}`;
  /** What it flags, in one short sentence. */
  description: string;
  /** Why that matters, and what to do. */
  help: string;
  severity: Severity;
  /** A test runs both, as Markdown. */
  example: { wrong: string; right: string; dialect?: CheckOptions["dialect"] };
  /** Whether `ossicle:ignore` exempts a flagged word, and the menu offers to add it to a word list. */
  flagsWords?: boolean;
}

/** Some paragraphs, of up to 6,000 characters in all. A problem's offsets count in `text`. */
export interface ProseBlock {
  /** Without markup, and with U+FFFC for each character of inline code and maths. Every line ends in LF. */
  readonly text: string;
  /** The same, with code and maths as they were typed. */
  readonly prose: string;
  /** As typed, with its markup. */
  readonly source: string;
  /** Where its markup names a language, by offsets in `source`. */
  readonly languages: readonly LanguageChange[];
  toSource(inText: Span): Span;
  toText(offsetInSource: number): number;
}

export interface Gathered<Facts> {
  /** Where the block's text starts in the text of all blocks. */
  start: number;
  facts: Facts;
}

export interface RuleContext extends CheckOptions {
  languageId: string;
  lexicon: WordKnowledge;
  speller: Pick<Speller, "check" | "survey" | "advise">;
}

/** What a rule reports. Its span is never empty. */
export interface Problem extends Span, Partial<Advice> {
  /** One plain sentence. */
  message: string;
  /** Other places that bear on it, such as the commoner form of a word. */
  related?: Related[];
}

export interface Advice {
  /** Best first. None is preferred, or applied unasked, unless it is also the `fix`. */
  suggestions: Suggestion[];
  /** Only what is safe to apply with nobody looking: Fix All and `--fix` do. */
  fix?: string;
  /** Why the writer must choose. It ends the message. */
  caution?: string;
}

export interface Suggestion {
  /** What replaces the span. */
  text: string;
  /** The quick-fix's title, where `Change to "…"` would not do. */
  title?: string;
  /** Where it comes from, for the hover. */
  source?: string;
  /** Where it is a drug's brand name. */
  generic?: string;
  /** The natural log of its probability. */
  score?: number;
}

export interface Related extends Span {
  message: string;
}

export const SEVERITIES = ["error", "warning", "information", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Lets the rules of a family share work on one block, or on one array of gathered facts. */
export function shared<Input extends object, Result>(
  work: (input: Input, context: RuleContext) => Result,
): (input: Input, context: RuleContext) => Result {
  const results = new WeakMap<Input, Result>();
  return (input, context) => {
    if (!results.has(input)) results.set(input, work(input, context));
    return results.get(input)!;
  };
}
