import type { Span } from "../../prose/span.js";
import { spanOf } from "../clause.js";
import { type ProseBlock, shared } from "../rule.js";
import { NUMBER_END, NUMBER_START, type Printed, readNumber, SIGN, SPACE, UNSIGNED } from "./numbers.js";

/** Each confidence interval, range and interquartile range, with the estimate that it belongs to where that is plain. */
export const intervalsIn = shared(({ text }: ProseBlock): Interval[] => {
  const intervals: Interval[] = [];
  for (const match of [...labelledIn(text), ...text.matchAll(AFTER_RATIO)]) {
    const { low, high, dash, level, spread } = match.groups!;
    // In "−3.1 -1.5" the second dash may be a minus or part the bounds.
    if (dash && /^\s.$/.test(dash) && readNumber(low).value < 0) continue;
    const before = text.slice(Math.max(0, match.index - REACH), match.index);
    const estimate = ESTIMATE.exec(before);
    const lead = before.slice(0, estimate?.index);
    const unit = estimate?.groups!.unit ?? "";
    const hasOtherScale = text[match.index + match[0].length] === "%" && !unit.includes("%") && /= ?$/.test(lead);
    const isOwn = estimate && !hasOtherScale && !NOT_AN_ESTIMATE.test(lead) && isEstimateOf(spread, lead, unit);
    // A range on its own may be a normal range or a change, and run either way.
    if (!isOwn && /^range/i.test(spread ?? "")) continue;
    intervals.push({
      ...spanOf(match),
      low: { ...readNumber(low), typed: low },
      high: { ...readNumber(high), typed: high },
      level: spread ? undefined : Number(level ?? 95),
      isRatio: RATIO_BEFORE.test(lead),
      ...(isOwn && {
        estimate: {
          ...readNumber(estimate.groups!.value),
          typed: estimate.groups!.value,
          start: match.index - before.length + estimate.index,
          isPercent: unit.includes("%"),
          hasSignInWords: FALL.test(lead.slice(-REACH / 2) + unit + text.slice(match.index, match.index + REACH / 2)),
        },
      }),
    });
  }
  return intervals;
});

export interface Interval extends Span {
  low: Printed & { typed: string };
  high: Printed & { typed: string };
  /** The confidence level. A range has none. */
  level?: number;
  /** Whether it is that of an odds, hazard, risk or rate ratio. */
  isRatio: boolean;
  estimate?: Printed & { typed: string; start: number; isPercent: boolean; hasSignInWords: boolean };
}

/** The pattern is slow to search with, so it skips ahead to each sign of a label. */
function* labelledIn(text: string): Generator<RegExpExecArray> {
  for (let from = 0; ;) {
    SIGN_OF_A_LABEL.lastIndex = from;
    const sign = SIGN_OF_A_LABEL.exec(text);
    if (!sign) return;
    LABELLED.lastIndex = Math.max(from, sign.index - LONGEST_LEAD);
    const match = LABELLED.exec(text);
    if (!match) return;
    from = LABELLED.lastIndex;
    yield match;
  }
}

const SIGN_OF_A_LABEL = /C(?:I|\.I|rI)|onfidence|[Rr]ange|IQR/g;
/** More than can stand before the sign, as `99.99 percent ` and `interquartile ` do. */
const LONGEST_LEAD = 24;

/** A range holds a mean or a median, and the quartiles hold only the median. */
function isEstimateOf(spread: string | undefined, lead: string, unit: string): boolean {
  if (spread)
    return (/^range/i.test(spread) ? /\b(?:median|mean|average)\b\D{0,60}$/i : /\bmedian\b\D{0,60}$/i).test(lead);
  return !/\b(?:at|after|by|within|over|for|to) $/.test(lead) || !/\b(?:h|hour|day|week|month|year)s?\b/.test(unit);
}

const REACH = 120;
const FALL = /reduc|decreas|declin|drop|f[ae]ll|lower|less|fewer|los[st]|short|improv|sav|\bby $/i;

const S = `${SPACE}?`;
const NUMBER = `(?:${SIGN} ?)?${UNSIGNED}${NUMBER_END}`;
const BOUNDS = String.raw`(?<low>${NUMBER})(?:${S}%| [a-zA-Z/]{1,8}(?= to ))?(?:${SPACE}to${SPACE}|${S}[,;]${S}|(?<dash>${S}[-–—−‐‑~]${S}))(?<high>${NUMBER})(?![/:–]\d|-\d| \d{3}\b)`;
const CONFIDENCE = String.raw`(?:CIs?|C\.I\.?|CrI|[Cc]onfidence${SPACE}(?:[Ii]ntervals?|limits))`;
const LABEL = String.raw`(?:(?<level>[89]\d(?:\.\d{1,2})?)${S}(?:%|percent)[ ,-]?${S})?\b${CONFIDENCE}(?:${S}[([]?(?:95% ?)?CI[)\]]?|${S}95 ?%)?|\b(?<spread>[Rr]ange|IQR|[Ii]nterquartile range(?: [([]IQR[)\]])?)`;
const LABELLED = new RegExp(String.raw`(?:${LABEL})(?:${S}[:=,;]| of| from| was)?${S}[([]?${BOUNDS}`, "g");

const RATIO = String.raw`(?:\b(?:a|adj)?(?:OR|HR|RR|IRR)|\bA(?:OR|HR|RR)|(?:[Oo]dds|[Hh]azard|[Rr]isk|[Rr]ate)${SPACE}[Rr]atio|[Rr]elative${SPACE}risk)`;
const RATIO_LEAD = String.raw`${RATIO}[)\]]?(?:${S}[:=,]| of| was)?${S}`;
const RATIO_BEFORE = new RegExp(`${RATIO_LEAD}$`);

/** "HR 0.80 (0.65–0.98)". With no label, only decimals tell a hazard ratio from a heart rate. */
const AFTER_RATIO = new RegExp(String.raw`[([](?<=${RATIO_LEAD}\d{1,2}[.·]\d{1,3},?${S}[([])${BOUNDS}(?=[)\];,])`, "g");

const UNIT = String.raw`(?:${S}%|-fold)?(?:${SPACE}?(?!(?:and|or|in|for|of|to|with|at|vs|respectively|patients|participants|subjects|studies|trials|women|men|children)\b)[a-zA-Zµμ°][a-zA-Zµμ/]{0,11}(?:(?<=/m)[2²])?){0,2}`;
const ESTIMATE = new RegExp(
  String.raw`${NUMBER_START}(?<![/:^])(?<value>(?:(?<![\w%)])${SIGN} ?)?${UNSIGNED})(?<unit>${UNIT})(?:${S}[,;])?${S}[([]?${S}$`,
);

/** The number before an interval may be a P value, a spread, a size, a label, or one of two whose difference it bounds. */
const NOT_AN_ESTIMATE = new RegExp(
  String.raw`(?:\b(?:[Pp](?:[ -]values?)?|[nNtzZF]|df|SD|SEM?|s\.[de]\.|deviation|error|max|min|I2|[Gg]roup|[Tt]able|[Ff]ig(?:ure|\.)|[Dd]ay|[Ww]eek|[Mm]onth|[Yy]ear|[Vv]isit)${S}[=<>≤≥:,]?` +
    String.raw`|\)${S}=|±|\+/[-−]|[\d%] ?[-–−]|[<>≤≥]|\w-|\b(?:vs?\.?|versus|compared (?:with|to)|of the|per)|\d[^\s\d]{0,8}(?: [a-zA-Z/]{1,8})? (?:and|to|of))${S}$`,
);
