/**
 * A sentence without its bracketed statistics, which take up a third of a result's tokens and have no place in a
 * summary. They may be all that marks a result as null, and that is put into words.
 */
export function withoutStatistics(sentence: string): string {
  return sentence.replace(BRACKETED, (bracketed) => {
    if (!STATISTIC.test(bracketed)) return bracketed;
    return failsEveryTest(bracketed) ? " (not significant)" : "";
  });
}

/** Whether it has a P value or a confidence interval, and none that is significant. */
export function failsEveryTest(text: string): boolean {
  const tests = [...text.matchAll(P_VALUE)];
  const isNull = ([, sign, value]: RegExpMatchArray): boolean =>
    sign !== "<" && sign !== "≤" && Number(value.replace("·", ".")) >= SIGNIFICANCE_LEVEL;
  if (tests.length > 0) return tests.every(isNull);
  const plain = text.replaceAll("·", ".");
  const ratios = [...plain.matchAll(INTERVAL_OF_A_RATIO)];
  if (ratios.length > 0) return ratios.every(([, low, high]) => Number(low) < 1 && Number(high) > 1);
  const intervals = plain.split(INTERVAL).slice(1);
  return intervals.length > 0 && intervals.every((bounds) => AROUND_ZERO.test(bounds));
}

const SIGNIFICANCE_LEVEL = 0.05;
const INNER = String.raw`[^()[\]]`;
const BRACKETED = new RegExp(String.raw`\s[([](?:${INNER}|[([]${INNER}*[)\]])*[)\]]`, "g");
const P_VALUE = /\bp(?:[ -]value)?\s?([<=>≤≥:])\s?(\d?[.·]\d+)/gi;
const INTERVAL_OF_A_RATIO =
  /\b(?:(?:hazard|odds|risk|rate) ratio|relative risk|a?[hor]r)\b[^\d]{0,12}\d+\.\d+[,; ]*[[(]?95 ?% ?(?:ci|confidence interval)[^\d]{0,8}(\d+\.\d+) ?(?:to|[-–,]) ?(\d+\.\d+)/gi;
const INTERVAL = /95 ?% ?(?:ci|confidence interval)/i;
/** With a dash between them, the second bound's sign would be in doubt. */
const AROUND_ZERO = /^[\s,:=[(]*[-−–]\d[\d.]*%? ?(?:to|,) ?\+?(?=[\d.]*[1-9])\d/;
const STATISTIC =
  /\b[pPnNrF]\s?[<=>≤≥]\s?[-−\d.]|\b[pP][ -]value\s?[<=>≤≥:]|\b(?:CI|SD|SEM?|IQR)\b|confidence interval|±|\b(?:a?OR|a?HR|RR)[\s,:=]+\d/;
