import type { Dialect } from "../../lexicon/dialects.js";
import { type Clause, clauseAround, spanOf } from "../clause.js";
import type { Problem, RuleContext } from "../rule.js";
import { ANY_UNIT, GAP, isInOrder, notationRule, orderRule, readings } from "./orders.js";

export const dailyRule = notationRule({
  id: "medication/qd",
  description: "QD for daily.",
  help: "It is misread as four times a day. Write daily.",
  example: { wrong: "Digoxin 0.125 mg QD", right: "Digoxin 0.125 mg daily" },
  find: finder({ pattern: /q\.? ?d|q ?1 ?d/, risk: "can be misread as four times a day", meanings: ["daily"] }),
});

export const everyOtherDayRule = notationRule({
  id: "medication/qod",
  description: "QOD for every other day.",
  help: "It is misread as daily, or as four times a day. Write the words.",
  example: { wrong: "Furosemide 20 mg QOD", right: "Furosemide 20 mg every other day" },
  find: finder({
    pattern: /q\.? ?o\.? ?d/,
    risk: "can be misread as daily, or as four times a day",
    meanings: ["every other day"],
  }),
});

export const frequencyRule = orderRule({
  id: "medication/frequency",
  description: "Another frequency that is misread: qhs, hs, qn, TIW, BIW, and in US English od.",
  help: "Each has been taken for a different schedule. Write the words.",
  example: { wrong: "Zolpidem 5 mg qhs", right: "Zolpidem 5 mg at bedtime" },
  find: finder(
    { pattern: /q\.? ?h\.?s/, risk: "can be misread as every hour", meanings: ["at bedtime"] },
    { pattern: /qn/, risk: "can be misread as every hour", meanings: ["nightly"], fits: followsDose },
    {
      pattern: /(?<!q\.? ?)h\.?s(?!-)/,
      risk: "can mean at bedtime or half-strength",
      meanings: ["at bedtime", "half-strength"],
      fits: followsDose,
    },
    {
      pattern: /t\.?i\.?w/,
      risk: "can be misread as three times a day, or twice a week",
      meanings: ["3 times weekly"],
    },
    { pattern: /b\.?i\.?w/, risk: "can be misread as twice a day", meanings: ["2 times weekly"] },
    {
      pattern: /o\.?d/,
      risk: "can mean once daily or the right eye",
      meanings: ["daily", "in the right eye"],
      fits: (clause, dialect) => dialect === "en-US" && followsDose(clause) && !isForEyeOrEar(clause),
    },
  ),
});

export const routeRule = orderRule({
  id: "medication/route",
  description: "A route that is misread: SC or SQ outside Britain, and OD, OS, OU, AD, AS or AU for an eye or an ear.",
  help: "Each has been taken for another route, or for the other side. Write the words.",
  example: { wrong: "Heparin 5,000 units SQ every 8 hours", right: "Heparin 5,000 units subcut every 8 hours" },
  find: finder(
    {
      pattern: /s\.?q(?!\.? ?(?:m|cm|ft|in)\b)|sub[ -]?q/,
      risk: 'can be misread as "5 every", or its q as "every"',
      meanings: ["subcut", "subcutaneously"],
      fits: followsDose,
    },
    {
      pattern: /s[./]?c/,
      risk: "can be misread as SL, under the tongue",
      meanings: ["subcut", "subcutaneously"],
      fits: (clause, dialect) => dialect !== "en-GB" && followsDose(clause),
    },
    {
      pattern: /O\.?D/,
      hasFixedCase: true,
      risk: "can mean the right eye or once daily",
      meanings: ["in the right eye", "daily"],
      fits: (clause, dialect) => dialect !== "en-GB" && isForEyeOrEar(clause),
    },
    side(/O\.?S/, "the left eye"),
    side(/O\.?U/, "each eye"),
    side(/A\.?D/, "the right ear"),
    side(/A\.?S(?! [A-Z]{4})/, "the left ear"),
    side(/A\.?U/, "each ear"),
  ),
});

export const discontinueRule = orderRule({
  id: "medication/dc",
  description: "D/C before a drug.",
  help: "It means both discharge and discontinue, so medicines to take home have been stopped. Write the word.",
  example: { wrong: "D/C warfarin today.", right: "Discontinue warfarin today." },
  find: (text, { lexicon }) =>
    [...text.matchAll(/(?<![\w/])d\/c(?=:? (?:(?:on|with|home on|home with) )?([a-z]{4,40}))/gi)]
      .filter(([, word]) => /^med(?:s|ications?|icines?)$/i.test(word) || lexicon.isDrug(word))
      .map((match) => ({
        ...spanOf(match),
        message: `"${match[0]}" can mean discontinue or discharge, so a medicine can be stopped by mistake.`,
        suggestions: match[0].startsWith("D")
          ? readings("Discontinue", "Discharge")
          : readings("discontinue", "discharge"),
      })),
});

interface Direction {
  /** Without its last full stop. */
  pattern: RegExp;
  hasFixedCase?: boolean;
  risk: string;
  meanings: string[];
  /** By default, it is enough that the sentence gives a medicine. */
  fits?(clause: Clause, dialect?: Dialect): boolean;
}

function finder(...directions: Direction[]): (text: string, context: RuleContext) => Problem[] {
  const alone = (source: string): string => String.raw`(?<![a-z/.'’-])(?:${source})(?![a-z\d]|\.[a-z])`;
  const pattern = new RegExp(alone(directions.map(({ pattern }) => `(${pattern.source})`).join("|")), "gi");
  return (text, context) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const { risk, meanings, fits, hasFixedCase } = directions[match.indexOf(match[0], 1) - 1];
      if (hasFixedCase && match[0] !== match[0].toUpperCase()) return [];
      const span = spanOf(match);
      // The last stop of "q.d." goes with it, unless it also ends the sentence.
      if (match[0].includes(".") && /^\.(?:[,;)]| (?![A-Z][a-z])\S)/.test(text.slice(span.end, span.end + 4)))
        span.end++;
      const clause = clauseAround(text, span);
      if (!(fits ? fits(clause, context.dialect) : followsDose(clause) || isInOrder(text, span, context))) return [];
      const space = /\d$/.test(clause.before) ? " " : "";
      return {
        ...span,
        message: `"${text.slice(span.start, span.end)}" ${risk}.`,
        suggestions: readings(...meanings.map((meaning) => space + meaning)),
      };
    });
}

function side(pattern: RegExp, place: string): Direction {
  const risk = "can be misread as another eye or ear";
  return { pattern, hasFixedCase: true, risk, meanings: [`in ${place}`], fits: isForEyeOrEar };
}

function followsDose({ before }: Clause): boolean {
  return AFTER_DOSE.test(before);
}

function isForEyeOrEar({ before }: Clause): boolean {
  return /\b(?:drops?|gtts?|ophthalmic \w+|otic \w+),? (?:(?:to|in|into|daily|[btq]id|q\w{1,3}) )?$/i.test(before);
}

const AFTER_DOSE = new RegExp(
  String.raw`\d${GAP}${ANY_UNIT}(?:\/\w{1,3})?,? (?:(?:p\.?o\.?|orally|by mouth|given|daily|[a-z]{4,20}(?:in|ine|ide)) )?$`,
  "i",
);
