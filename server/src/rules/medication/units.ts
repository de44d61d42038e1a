import { spanOf } from "../clause.js";
import type { Problem, RuleContext } from "../rule.js";
import { AMOUNT, GAP, isInOrder, isMeasured, orderRule, readings, UNIT_END } from "./orders.js";

export const unitRule = orderRule({
  id: "medication/u",
  description: "U for units in a dose.",
  help: "It is misread as a zero, a four or cc. Write the word.",
  example: { wrong: "Give 10U insulin.", right: "Give 10 units insulin." },
  find: unitFinder(String.raw`u(?![-'’]|\.[a-z]|\/[sa]\b| waves?\b)`, "a zero or a four", (plural) => [
    `unit${plural}`,
  ]),
});

export const internationalUnitRule = orderRule({
  id: "medication/iu",
  description: "IU for international units in a dose.",
  help: "It is misread as IV or as 10. Write units.",
  example: { wrong: "Colecalciferol 800 IU daily", right: "Colecalciferol 800 units daily" },
  find: unitFinder(String.raw`i\.u\.(?= [a-z\d]|[,/)])|i\.?u`, "IV or 10", (plural) => [
    `unit${plural}`,
    `international unit${plural}`,
  ]),
});

export const cubicCentimetreRule = orderRule({
  id: "medication/cc",
  description: "cc for millilitres in a dose.",
  help: "It is misread as a U or as two zeros. Write mL.",
  example: { wrong: "Give 30 cc of lactulose.", right: "Give 30 mL of lactulose." },
  find: unitFinder(String.raw`c\.c\.(?= [a-z\d]|[,/)])|c\.c|cc(?:['’]?s)?(?!:)`, "units or two zeros", () => ["mL"]),
});

export const microgramRule = orderRule({
  id: "medication/microgram",
  description: "µg or ug in an order.",
  help: "It is misread as mg, a thousand times the dose. Write mcg, or in Britain micrograms.",
  example: { wrong: "Fentanyl 50 µg IV", right: "Fentanyl 50 mcg IV" },
  find: unitFinder("[µμu]gs?", "mg, a thousand times the dose", (plural, { dialect }) => [
    ...(dialect === "en-GB" ? [] : ["mcg"]),
    `microgram${plural}`,
  ]),
});

function unitFinder(
  unit: string,
  misreading: string,
  safeUnits: (plural: string, context: RuleContext) => string[],
): (text: string, context: RuleContext) => Problem[] {
  const pattern = new RegExp(`(${AMOUNT}(?:k| million)?)(${GAP})(${unit})${UNIT_END}`, "gi");
  return (text, context) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const [, amount, gap, typed] = match;
      const span = spanOf(match);
      const isInName = IN_NAME.test(text.slice(Math.max(0, span.start - 6), span.start));
      if (isInName || isMeasured(text, span) || !isInOrder(text, span, context)) return [];
      const units = safeUnits(amount === "1" ? "" : "s", context);
      return {
        ...span,
        message: `"${typed}" in a dose can be misread as ${misreading}.`,
        suggestions: readings(...units.map((safe) => `${amount}${gap || " "}${safe}`)),
      };
    });
}

/** The number ends a code or names a place. An `x` before it only multiplies. */
const IN_NAME = /(?:\b(?!x$)[a-z]{1,3}|\b(?:ward|room|bed|unit|flat) )$/i;
