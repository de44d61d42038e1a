import { clauseAround, spanOf } from "../clause.js";
import type { BlockRule, Problem } from "../rule.js";
import { withClosingBracket } from "./closing-bracket.js";
import { type Interval, intervalsIn } from "./intervals.js";
import { NUMBER_END, readNumber, SPACE } from "./numbers.js";

export const pValueRule: BlockRule = {
  id: "statistics/p-value",
  description: "A P value that is zero, negative or above 1.",
  help: "A probability lies between 0 and 1. Where a program prints 0.000, report P < 0.001.",
  severity: "warning",
  example: { wrong: "Pain fell (P = 0.000).", right: "Pain fell (P < 0.001)." },
  scope: "block",
  find: ({ text }) =>
    [...text.matchAll(P_VALUES)].flatMap((match): Problem | [] => {
      const { name, relation, number } = match.groups!;
      const { value } = readNumber(number);
      const span = spanOf(match);
      const isAbove = /[>≥]/.test(relation);
      if (value === 0 ? isAbove : value > 0 && (value < 1 || (value === 1 && relation !== ">"))) return [];
      // A bare P is also a pulse, a phosphate, a pressure and a parity.
      const { before, after } = clauseAround(text, span);
      const looksLikeProbability = name.length > 1 || /^\D?\d?[.·]|^0\d/.test(number) || (name === "p" && value === 0);
      if (!looksLikeProbability || UNIT_AFTER.test(after) || OTHER_P_BEFORE.test(before)) return [];
      const reason = value === 0 ? "a P value is never zero, only below some limit" : "a P value lies between 0 and 1";
      return { ...span, message: `"${match[0].replace(/\s+/g, " ")}" cannot be right, since ${reason}.` };
    }),
};

export const significanceRule: BlockRule = {
  id: "statistics/significance",
  description: "A ratio whose 95% interval plainly contradicts its P value.",
  help: "The interval leaves out 1 when P is below 0.05, and holds it otherwise. Near misses, which two tests can give, pass.",
  severity: "warning",
  example: { wrong: "OR 1.4 (95% CI 0.7 to 2.8; P = 0.003)", right: "OR 1.4 (95% CI 0.7 to 2.8; P = 0.34)" },
  scope: "block",
  find: (block, context) =>
    intervalsIn(block, context).flatMap((interval): Problem | [] => {
      const { start, end, low, high, level, isRatio, estimate } = interval;
      if (!isRatio || level !== 95 || low.value <= 0 || low.value >= high.value) return [];
      const match = P_AFTER_INTERVAL.exec(block.text.slice(end, end + 48));
      if (!match) return [];
      const span = withClosingBracket(block.text, { start: estimate?.start ?? start, end: end + match[0].length });
      const { before, after } = clauseAround(block.text, span);
      const { relation, number } = match.groups!;
      if (OTHER_TEST.test(before + after) || !contradicts(interval, relation, readNumber(number).value)) return [];
      const verb = low.value < 1 && high.value > 1 ? "holds" : "leaves out";
      return {
        ...span,
        message: `The 95% interval ${verb} 1, yet P ${relation} ${number}, so they disagree on whether the result is significant.`,
      };
    }),
};

/** One of the two must be clear of the border, since an exact test and a Wald interval can fall on either side of it. */
function contradicts({ low, high }: Interval, relation: string, p: number): boolean {
  // Altman and Bland (BMJ 2011;343:d2304): the standard error of a log ratio from its interval, and P from z.
  const [logLow, logHigh] = [Math.log(low.value), Math.log(high.value)];
  const z = Math.abs((1.96 * (logHigh + logLow)) / (logHigh - logLow));
  const implied = Math.exp(-0.717 * z - 0.416 * z * z);
  if (low.value < 1 && high.value > 1) {
    const isSignificant = relation === "=" ? p < 0.05 : /[<≤]/.test(relation) && p <= 0.05;
    return isSignificant && p > 0 && implied > PLAIN_FACTOR * p;
  }
  const isNotSignificant = relation === "=" ? p > 0.05 : /[>≥]/.test(relation) && p >= 0.05;
  return (low.value > 1 || high.value < 1) && isNotSignificant && p <= 1 && p > PLAIN_FACTOR * implied;
}

/** How many times the reported P must differ from the one that the interval implies. */
const PLAIN_FACTOR = 3;

const P_VALUE = String.raw`(?<![\w/.-])(?<name>[Pp](?:[ -]?[Vv]alues?)?)${SPACE}?(?<relation>[<>]=?|[=≤≥]|(?<=e )(?:of|was))${SPACE}?(?<number>[-−]?(?:\d{1,4}(?:[.·]\d{1,12})?|[.·]\d{1,12}))${NUMBER_END}`;
const P_VALUES = new RegExp(P_VALUE, "g");
const P_AFTER_INTERVAL = new RegExp(String.raw`^[)\]]?[,;]?${SPACE}?[([]?${P_VALUE}`);

const UNIT_AFTER =
  /^\. \d|^ ?(?:%|\.\d|[mµμnk]?(?:mol|g|Eq|Pa|W)\b|mm|cm|bar\b|atm\b|bpm|\/|[–-]\d|[eE] ?[-−–]|\^|\uFFFC| ?10[-−–⁻^])/;
const OTHER_P_BEFORE =
  /(?:\b(?:[Gg]roup|[Ll]og(?:10)?|[Ss]ubstance|[Dd]elta) ?|Δ ?|\b(?:Ca|Mg|Na|K) ?[=:]? ?\d.{0,24})$/;
const OTHER_TEST =
  /inferior|equivalen|interaction|trend|heterogen|one-(?:sided|tailed)|Bonferroni|corrected|multiplicity/i;
