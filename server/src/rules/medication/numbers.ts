import { spanOf } from "../clause.js";
import type { Problem, RuleContext } from "../rule.js";
import {
  ANY_UNIT,
  DOSE_UNIT,
  GAP,
  isInOrder,
  isMeasured,
  notationRule,
  orderRule,
  readings,
  UNIT_END,
} from "./orders.js";

export const nakedDecimalRule = notationRule({
  id: "medication/naked-decimal",
  description: "A dose that starts with its decimal point.",
  help: "The point is easily missed, and the dose read as ten or more times too large. Put a zero before it.",
  example: { wrong: "Digoxin .125 mg daily", right: "Digoxin 0.125 mg daily" },
  find: (text, context) =>
    doses(text, NAKED_DECIMAL, context).flatMap((match): Problem | [] => {
      const [typed, digits, rest] = match;
      const message = `"${typed}" has no zero before its point, so it can be misread as ${Number(digits)}.`;
      const word = /[a-z]*$/i.exec(text.slice(Math.max(0, match.index - LONGEST_NAME), match.index))![0];
      if (!word) return { ...spanOf(match), message, suggestions: readings(`0${typed}`) };
      // Against a drug's name the point may as well be a full stop.
      if (!context.lexicon.isDrug(word)) return [];
      const suggestions = readings(
        `${word} 0${typed}`,
        ...(digits.startsWith("0") ? [] : [`${word} ${digits}${rest}`]),
      );
      return { ...spanOf(match), start: match.index - word.length, message, suggestions };
    }),
});

export const trailingZeroRule = orderRule({
  id: "medication/trailing-zero",
  description: "A dose with a zero at the end of its decimals.",
  help: "If the point is missed, the dose is read as ten or more times too large. Laboratory values and sizes may keep the zero.",
  example: { wrong: "Warfarin 5.0 mg every evening", right: "Warfarin 5 mg every evening" },
  find: (text, context) =>
    doses(text, TRAILING_ZERO, context).map((match) => {
      const [typed, whole, point, decimals, rest] = match;
      const kept = decimals.replace(/0+$/, "");
      // Much of Europe writes five thousand as 5.000.
      const mayBeThousands = decimals.length === 3 && /^[1-9]\d{0,2}$/.test(whole);
      return {
        ...spanOf(match),
        message: `"${typed}" has a trailing zero, so it can be misread as ${Number(whole.replace(",", "") + decimals)}.`,
        suggestions: readings(
          `${whole || "0"}${kept && point}${kept}${rest}`,
          ...(mayBeThousands ? [`${whole},${decimals}${rest}`] : []),
        ),
      };
    }),
});

export const largeDoseRule = orderRule({
  id: "medication/large-dose",
  description: "A dose of five or more digits with no comma.",
  help: "A row of zeros is easily miscounted. Part the thousands with commas.",
  example: { wrong: "Nystatin 100000 units four times daily", right: "Nystatin 100,000 units four times daily" },
  find: (text, context) =>
    doses(text, LARGE_DOSE, context).map((match) => ({
      ...spanOf(match),
      message: `"${match[0]}" has no comma, so its zeros can be miscounted.`,
      suggestions: readings(match[1].replace(/\B(?=(?:\d{3})+$)/g, ",") + match[2]),
    })),
});

export const runTogetherRule = notationRule({
  id: "medication/run-together",
  description: "A drug's name that runs into its dose.",
  help: "Its last letter can be read as a digit, as an l for a 1. Put a space between them.",
  example: { wrong: "Propranolol40 mg twice daily", right: "Propranolol 40 mg twice daily" },
  find: (text, { lexicon }) =>
    matchesOf(text, RUN_TOGETHER).flatMap((match) => {
      const [dose] = match;
      const name = /[a-z]*$/i.exec(text.slice(Math.max(0, match.index - LONGEST_NAME), match.index))![0];
      if (!lexicon.isDrug(name)) return [];
      return {
        ...spanOf(match),
        start: match.index - name.length,
        message: `"${name}" runs into its dose, so a letter can be misread as a digit, or a digit as a letter.`,
        suggestions: readings(`${name} ${dose}`),
      };
    }),
});

/** `sign` is far cheaper to compile and to look for than `pattern`, every match of which has it. */
interface DoseForm {
  sign: RegExp;
  pattern: RegExp;
}

function matchesOf(text: string, { sign, pattern }: DoseForm): RegExpExecArray[] {
  return sign.test(text) ? [...text.matchAll(pattern)] : [];
}

function doses(text: string, form: DoseForm, context: RuleContext): RegExpExecArray[] {
  return matchesOf(text, form).filter((match) => {
    const span = { start: match.index, end: match.index + match[0].length + match.groups!.unitAhead.length };
    const endsInDoseUnit = ENDS_IN_DOSE_UNIT.test(text.slice(span.start, span.end));
    return !isMeasured(text, span) && (endsInDoseUnit || isInOrder(text, span, context));
  });
}

const LONGEST_NAME = 40;

/** The unit, or the rest of a range or a combination and then the unit, which stays out of the match. */
const UNIT = String.raw`(${GAP}${ANY_UNIT}${UNIT_END}|(?=(?:${GAP}[-–/]${GAP}| to | or )[\d.]{1,8}${GAP}${ANY_UNIT}${UNIT_END}))(?=(?<unitAhead>(?<=\d).{1,14}?\d${GAP}${ANY_UNIT}${UNIT_END}|))`;
const ENDS_IN_DOSE_UNIT = new RegExp(String.raw`\d${GAP}(?!u$|units?$)${DOSE_UNIT}$`, "i");

const NAKED_DECIMAL = {
  sign: /\.(?<!\d\.)\d/,
  pattern: new RegExp(String.raw`(?<![\d.)\]%])\.(\d{1,4})${UNIT}`, "gi"),
};
const TRAILING_ZERO = {
  sign: /[.·]\d{0,3}0/,
  pattern: new RegExp(String.raw`(?<![\d.,])(\d{1,3},\d{3}|\d{1,6})([.·])(\d{0,3}0)${UNIT}`, "gi"),
};
const LARGE_DOSE = { sign: /000/, pattern: new RegExp(String.raw`(?<![\w.,])([1-9]\d{1,5}000)${UNIT}`, "gi") };
const RUN_TOGETHER = {
  sign: /\d(?<=[a-z]{4}\d)/i,
  pattern: new RegExp(String.raw`\d(?<=[a-z]{4}\d)[\d,]{0,8}(?:\.\d{1,4})?${GAP}${ANY_UNIT}${UNIT_END}`, "gi"),
};
