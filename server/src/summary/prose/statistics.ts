/**
 * A sentence without its bracketed statistics, which take up a third of a result's tokens and have no place in a
 * summary. A P value may be all that marks a result as null, so one of 0.05 or more is put into words.
 */
export function withoutStatistics(sentence: string): string {
  return sentence.replace(BRACKETED, (bracketed) => {
    if (!STATISTIC.test(bracketed)) return bracketed;
    return failsEveryTest(bracketed) ? " (not significant)" : "";
  });
}

/** Whether it has a P value, and none that is significant. */
export function failsEveryTest(text: string): boolean {
  const tests = [...text.matchAll(P_VALUE)];
  const isNull = ([, sign, value]: RegExpMatchArray): boolean =>
    sign !== "<" && sign !== "≤" && Number(value.replace("·", ".")) >= SIGNIFICANCE_LEVEL;
  return tests.length > 0 && tests.every(isNull);
}

const SIGNIFICANCE_LEVEL = 0.05;
const INNER = String.raw`[^()[\]]`;
const BRACKETED = new RegExp(String.raw`\s[([](?:${INNER}|[([]${INNER}*[)\]])*[)\]]`, "g");
const P_VALUE = /\bp(?:[ -]value)?\s?([<=>≤≥:])\s?(\d?[.·]\d+)/gi;
const STATISTIC =
  /\b[pPnNrF]\s?[<=>≤≥]\s?[-−\d.]|\b[pP][ -]value\s?[<=>≤≥:]|\b(?:CI|SD|SEM?|IQR)\b|confidence interval|±|\b(?:a?OR|a?HR|RR)[\s,:=]+\d/;
