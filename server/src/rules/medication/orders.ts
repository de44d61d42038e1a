import { MEDICINE_UNITS, unitPattern } from "../../lexicon/units.js";
import type { Span } from "../../prose/span.js";
import { clauseAround } from "../clause.js";
import { genreFacts, type GenreFacts, genreOf } from "../genre.js";
import type { BlockRule, DocumentRule, Problem, RuleContext, RuleEntry, Suggestion } from "../rule.js";

/** A rule for a notation that is unsafe in any text. */
export function notationRule({ find, ...entry }: Notation): BlockRule {
  return { ...entry, severity: "warning", scope: "block", find: ({ text }, context) => find(text, context) };
}

/** A rule for a notation that journals print or even ask for, so that a report of research is left alone. */
export function orderRule({ find, ...entry }: Notation): DocumentRule<GenreFacts & { problems: Problem[] }> {
  return {
    ...entry,
    severity: "warning",
    scope: "document",
    gather: (block, context) => ({ ...genreFacts(block, context), problems: find(block.text, context) }),
    judge: (blocks) =>
      genreOf(blocks) === "research"
        ? []
        : blocks.flatMap(({ start, facts }) =>
            facts.problems.map((problem) => ({ ...problem, start: start + problem.start, end: start + problem.end })),
          ),
  };
}

interface Notation extends Omit<RuleEntry, "severity"> {
  find(text: string, context: RuleContext): Problem[];
}

/** Each way to write it safely. None is a `fix`: nothing automatic may touch a dose. */
export function readings(...texts: string[]): Suggestion[] {
  return texts.map((text) => ({ text }));
}

/** Whether the sentence around a span gives a medicine: it names a drug, a route, a frequency or the act of giving. */
export function isInOrder(text: string, span: Span, { lexicon }: RuleContext): boolean {
  const { before, after } = clauseAround(text, span);
  // A table's cell, or a field of a form, has its drug in a neighbour.
  const isCell = before.length + after.length < CELL_LENGTH;
  const around = isCell
    ? text.slice(Math.max(0, span.start - ROW_LENGTH), span.end + ROW_LENGTH)
    : `${before} ${after}`;
  return ORDER_WORD.test(around) || (around.match(/[a-z]{4,}/gi) ?? []).some((word) => lexicon.isDrug(word));
}

/** Whether an amount was observed rather than ordered: a weight, an output, a laboratory value or a statistic. */
export function isMeasured(text: string, span: Span): boolean {
  const { before, after } = clauseAround(text, span);
  if (MEASURED_AFTER.test(after) || /(?:±|\+\/-|\bSD|\bvs\.?|\bversus)[ =:]*$/.test(before)) return true;
  const cue = [...before.matchAll(MEASURED_BEFORE)].at(-1);
  return cue !== undefined && !GIVING.test(before.slice(cue.index + cue[0].length));
}

/** For a pattern: a number that does not go on from a longer one, and the space that may follow it. */
export const AMOUNT = String.raw`(?<![\d.,·])(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,9}(?:[.·]\d{1,4})?|\.\d{1,4})`;
export const GAP = String.raw`[ \u00A0\u2009\u202F]?`;

/** For a pattern that ignores case: the units in which hardly anything but a medicine is measured, and the others. */
export const DOSE_UNIT = String.raw`(?:${unitPattern(MEDICINE_UNITS)}|i\.u|nanograms?)`;
export const ANY_UNIT = `(?:${DOSE_UNIT}|${unitPattern(["g", "ml", "l", "ng", "mmol", "tsp", "drop"])}|caps?)`;

/** For a pattern: what follows the unit is neither more of a word, nor the volume of a concentration. */
export const UNIT_END = String.raw`(?![a-z\d&]| ?(?:\/|per |[·.] ?(?=\w{1,2}[-−⁻])) ?(?:100 ?)?(?:[dmµμu]?l|lit(?:er|re)|[mµμu]?mol|m?g|mm|cm|m3|cc)(?![a-z])| [dm]?l ?[-−⁻])`;

const CELL_LENGTH = 16;
const ROW_LENGTH = 60;

const GIVING =
  /\b(?:giv(?:e|en|ing)|gave|tak(?:e|es|ing)|start(?:ed)?|prescribed?|administer(?:ed)?|inject(?:ed)?|infuse|bolus|transfused?|flush)\b/i;

const ORDER_WORD = new RegExp(
  GIVING.source +
    String.raw`|\b(?:dos(?:e|es|ed|age|ing)|infus|inject|instil|titrat|nebul|inhal|subcut|intraven|intramusc|tablet|capsule|syrup|suspension|saline|insulin|vitamin)` +
    String.raw`|\b(?:tabs?|drops?|gtts?|puffs?|apply|drip|feeds?|orally|by mouth|daily|nightly|weekly|bedtime|meals?|breakfast|sliding scale|as needed|every \d)\b` +
    String.raw`|\b(?:iv|ivf|im|po|sc|sq|prn|stat|bid|tid|qid|qd|qod|qhs|qam|qpm|od|bd|tds|qds|mane|nocte|ns|lr|d5w?|p?rbcs?|ffp|nph|q\d{1,2}h)\b`,
  "i",
);

const MEASURED_BEFORE =
  /\b(?:weigh\w*|mass|volumes?|output|drain\w*(?: gave)?|loss|EBL|residual|PVR|aspirated|voided|measur\w+|prostate|gland|specimen|capacity|FEV1?|FVC|proteinuria|urin(?:e|ary)|excret\w+|levels?|tit(?:er|re)s?|activity|mean|median|average|difference|SD|IQR|CI)\b/gi;

const MEASURED_AFTER =
  /^(?:\/\w+)? ?(?:±|\+\/-|[([]?(?:SD|IQR|95%|range)|vs\b|versus\b)|^ (?:of )?(?:[\w-]+ ){0,2}(?:urine|blood loss|pus|effusion|ascites|tissue|prostate|syringes?|balloon|(?:was|were) (?:drained|aspirated|removed|collected|drawn|obtained))\b/i;
