import { repeatedWord } from "./consistency/repeated-word.js";
import { contextRule } from "./context/context-rule.js";
import type { Rule } from "./rule.js";
import { dialectRule, spellingRule } from "./spelling/spelling-rules.js";

export function ruleById(id: string): Rule {
  return RULES.find((rule) => rule.id === id)!;
}

/** Every rule. After adding a row, `npm run settings` writes its setting and its part of docs/rules.md. */
// prettier-ignore
export const RULES: readonly Rule[] = [
  spellingRule,
  dialectRule,
  contextRule,
  repeatedWord,
];
