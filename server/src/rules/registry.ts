import * as abbreviation from "./abbreviation/abbreviation-rules.js";
import { missingFigureRule, uncitedFigureRule } from "./consistency/figures.js";
import { repeatedWord } from "./consistency/repeated-word.js";
import * as variants from "./consistency/variant-rules.js";
import { contextRule } from "./context/context-rule.js";
import { dailyRule, discontinueRule, everyOtherDayRule, frequencyRule, routeRule } from "./medication/directions.js";
import { drugAbbreviationRule } from "./medication/drug-abbreviations.js";
import { largeDoseRule, nakedDecimalRule, runTogetherRule, trailingZeroRule } from "./medication/numbers.js";
import { cubicCentimetreRule, internationalUnitRule, microgramRule, unitRule } from "./medication/units.js";
import { jargonRule } from "./plain/jargon.js";
import { longSentenceRule, readingGradeRule } from "./plain/readability.js";
import type { Rule } from "./rule.js";
import { otherLanguageRule } from "./spelling/other-language.js";
import { dialectRule, spellingRule } from "./spelling/spelling-rules.js";
import { intervalOrderRule, outsideIntervalRule } from "./statistics/interval-rules.js";
import { pValueRule, significanceRule } from "./statistics/p-values.js";
import { percentageRule } from "./statistics/percentage.js";

export function ruleById(id: string): Rule {
  return RULES.find((rule) => rule.id === id)!;
}

/** Every rule. After adding a row, `npm run settings` writes its setting and its part of docs/rules.md. */
// prettier-ignore
export const RULES: readonly Rule[] = [
  spellingRule,
  otherLanguageRule,
  dialectRule,
  contextRule,
  nakedDecimalRule,
  trailingZeroRule,
  largeDoseRule,
  runTogetherRule,
  unitRule,
  internationalUnitRule,
  cubicCentimetreRule,
  microgramRule,
  dailyRule,
  everyOtherDayRule,
  frequencyRule,
  routeRule,
  discontinueRule,
  drugAbbreviationRule,
  abbreviation.undefinedRule,
  abbreviation.earlyUseRule,
  abbreviation.redefinedRule,
  abbreviation.conflictRule,
  abbreviation.unusedRule,
  repeatedWord,
  variants.mixedDialectRule,
  variants.izeRule,
  variants.hyphenRule,
  variants.unitSymbolRule,
  variants.pSymbolRule,
  missingFigureRule,
  uncitedFigureRule,
  percentageRule,
  intervalOrderRule,
  outsideIntervalRule,
  pValueRule,
  significanceRule,
  jargonRule,
  longSentenceRule,
  readingGradeRule,
];
