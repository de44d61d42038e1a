import { once } from "../../memo.js";
import { clauseAround, spanOf } from "../clause.js";
import { findNear } from "../neighbours.js";
import type { BlockRule, Problem } from "../rule.js";
import { withClosingBracket } from "./closing-bracket.js";
import { COUNT, NUMBER_END, NUMBER_START, readNumber, SPACE } from "./numbers.js";

export const percentageRule: BlockRule = {
  id: "statistics/percentage",
  description: "A count and its percentage that disagree beyond rounding.",
  help: "One of the three numbers is wrong, or the percentage has a denominator that the sentence does not give.",
  severity: "warning",
  example: { wrong: "It recurred in 31 of 120 (35.8%).", right: "It recurred in 31 of 120 (25.8%)." },
  scope: "block",
  find: ({ text }) => findNear(text, SIGN_OF_A_FRACTION, REACH, disagreementsIn),
};

function disagreementsIn(text: string): Problem[] {
  if (!/%|per ?cent/.test(text)) return [];
  const claims = forms().flatMap((form) => [...text.matchAll(form)]);
  // In "5/10 (50%), 2/10 (20%)" a number could go with either neighbour, and is right if it fits one.
  const settled = new Set(claims.filter(agrees).flatMap(placesOf));
  return claims.flatMap((claim): Problem | [] => {
    if (placesOf(claim).some((place) => settled.has(place)) || !isProportion(text, claim)) return [];
    for (const place of placesOf(claim)) settled.add(place);
    const { count, total, percent } = claim.groups!;
    const share = shareOf(claim).toFixed(Math.max(1, percent.split(/[.·]/)[1]?.length ?? 0));
    return {
      ...withClosingBracket(text, spanOf(claim)),
      message: `${count} of ${total} is ${share}%, not ${percent}%, so one of these numbers is wrong.`,
    };
  });
}

function shareOf({ groups }: RegExpExecArray): number {
  return (100 * countOf(groups!.count)) / countOf(groups!.total);
}

function countOf(typed: string): number {
  if (/\d/.test(typed)) return readNumber(typed).value;
  const valueOf = (word: string): number =>
    TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : NUMBER_WORDS.indexOf(word);
  return typed
    .toLowerCase()
    .split("-")
    .reduce((sum, word) => sum + valueOf(word), 0);
}

/** Many writers cut a percentage short rather than round it, so it may be off by less than one in its last digit. */
function agrees(claim: RegExpExecArray): boolean {
  const { value, step } = readNumber(claim.groups!.percent);
  return Math.abs(shareOf(claim) - value) < step * 0.999;
}

function placesOf({ indices }: RegExpExecArray): number[] {
  return [indices!.groups!.count[0], indices!.groups!.percent[0]];
}

/** A slash also writes a blood pressure, a score, and the two parts of a whole. */
function isProportion(text: string, claim: RegExpExecArray): boolean {
  const [count, total] = [countOf(claim.groups!.count), countOf(claim.groups!.total)];
  const { before, after } = clauseAround(text, spanOf(claim));
  if (total === 0 || NOT_A_COUNT.test(before) || NOT_A_SHARE.test(after)) return false;
  if (!claim[0].includes("/")) return count <= total || /^\S+ (?:out )?of /.test(claim[0]);
  const { value, step } = readNumber(claim.groups!.percent);
  return count <= total && Math.abs((100 * count) / (count + total) - value) > step / 2;
}

const NUMBER_WORDS =
  "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );

const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const IN_WORDS = `(?:${TENS.join("|")})(?:-(?:${NUMBER_WORDS.slice(1, 10).join("|")}))?|${NUMBER_WORDS.join("|")}`;

const SIGN_OF_A_FRACTION = new RegExp(
  String.raw`\/\s{0,3}\d|(?:[Oo]f|mong)\s{1,3}(?:(?:the|these|those|all)\s{1,3})?(?:\d{1,9}(?![\d%]|\.\d)|(?:${IN_WORDS})\b)`,
  "g",
);
/** More than a claim, with the words before it that say what it is. */
const REACH = 120;

const whole = (name: string): string =>
  String.raw`${NUMBER_START}(?<![/–-]|(?:hundred|ty|hundred and|\d) )(?<${name}>${COUNT}(?! \d{3}\b)|(?:${IN_WORDS})(?![a-z-]| hundred))${NUMBER_END}`;
const PART = whole("count");
const TOTAL = String.raw`${whole("total").replace("[/–-]", "[–-]")}(?![/%-])`;
const PERCENT = String.raw`${NUMBER_START}(?<![<>≤≥~±–−-] ?|(?:below|above|under|over|than|least) )(?<percent>\d{1,3}(?:[.·]\d{1,3})?)${SPACE}?(?:%|per ?cent)(?!${SPACE}?(?:CI|C\.I|confidence|[–-]|to \d))`;

/** A few words that name what is counted. A word that starts another clause or a subgroup ends them. */
const NOUNS = String.raw`(?:${SPACE}(?!(?:and|or|but|with|without|who|which|that|of|had|were|was|versus|vs|than|to|for|by|at|on|from)\b)[a-z][a-z-]{0,24}){0,4}`;
const OF = String.raw`${SPACE}(?:out${SPACE})?of${SPACE}(?:(?:the|these|those|all|a total of)${SPACE})?`;
const FRACTION = String.raw`${PART}(?:${SPACE}?/${SPACE}?|${NOUNS}${OF})${TOTAL}`;
const OPEN = String.raw`${SPACE}?[([]`;
const CLOSE = String.raw`(?=${SPACE}?[)\];,])`;

const FORMS = [
  `${FRACTION}${NOUNS}${OPEN}${PERCENT}${CLOSE}`,
  `${PART}${NOUNS}${OPEN}${PERCENT}[)\\]]${NOUNS}${OF}${TOTAL}`,
  `${PERCENT}(?:${SPACE}of(?:${SPACE}the)?)?${NOUNS}${OPEN}(?:n ?= ?)?(?=[^)\\]]{0,24}\\d)${FRACTION}${NOUNS}${CLOSE}`,
  `${FRACTION}${NOUNS}(?:[,;:]|${SPACE}?=|,?${SPACE}or)${SPACE}?${PERCENT}(?:${CLOSE}|(?=\\.))`,
  `(?<=[([])${PERCENT}[,;]${SPACE}?(?:n ?= ?)?${FRACTION}${CLOSE}`,
  `(?<=^|[.] )(?:Out of|Of|Among)${SPACE}(?:(?:the|these)${SPACE})?${TOTAL}${NOUNS},${SPACE}${PART}${NOUNS}${OPEN}${PERCENT}${CLOSE}`,
];
const forms = once(() => FORMS.map((form) => new RegExp(form, "dgim")));

const NOT_A_COUNT =
  /\b(?:scor(?:e|es|ed|ing)|pain|acuity|vision|BP|pressure|grade|days?|weeks?|months?|stages?|phases?|types?|ratio|about|nearly|almost|roughly)(?: (?:of|was|is|from|to))?:? $/i;
const NOT_A_SHARE = /^ (?:reduction|increase|decrease|improvement|stenosis)/;
