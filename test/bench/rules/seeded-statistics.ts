import { mean, points, printTable } from "../figures.js";
import { readProse } from "../rows.js";
import { type RulesBench, sample, seededDraws } from "./bench.js";

/**
 * Puts one error at a time into a paragraph of a published report. The places are found by patterns that share nothing
 * with the rules and are looser: they take any numbers that stand near each other and agree.
 */
export async function statistics({ data, limit, open }: RulesBench): Promise<void> {
  const paragraphs = readProse(data, "pmc-articles-dev")
    .slice(0, limit)
    .flatMap((article) => article.split("\n\n"));
  const rows = [];
  for (const [name, seed] of Object.entries(SEEDERS)) {
    const seeds = paragraphs.flatMap((text) => seed(text).map((edit) => ({ text, ...edit })));
    const outcomes: number[] = [];
    for (const { text, start, end, wrong } of sample(seeds, SEEDS_OF_A_KIND)) {
      const isFlagged = async (version: string, to: number) =>
        (await open(version, "statistics").check()).some((finding) => finding.start < to && finding.end > start);
      if (await isFlagged(text, end)) continue;
      outcomes.push(Number(await isFlagged(text.slice(0, start) + wrong + text.slice(end), start + wrong.length)));
    }
    rows.push({ name, outcomes });
  }
  printTable(
    "Statistics: errors seeded into pmc-articles-dev",
    ["error", "seeded", "found, %"],
    [...rows, { name: "all", outcomes: rows.flatMap(({ outcomes }) => outcomes) }].map(({ name, outcomes }) => [
      name,
      outcomes.length,
      points(mean(outcomes)),
    ]),
  );
}

interface Edit {
  start: number;
  end: number;
  wrong: string;
}

const SEEDS_OF_A_KIND = 150;
const draw = seededDraws();

const N = String.raw`(?<![\d.·])[-−–]?\d*[.·]?\d+(?![.·]?\d)`;
const INTERVAL = String.raw`(?:9\d ?% ?)?(?:CI|confidence interval)\b\D{0,8}?(?<low>${N}) ?%? ?(?:to|[-–,;]) ?(?<high>${N})`;
const FRACTION = String.raw`(?<![\d.,])(?<count>\d+)(?: ?/ ?|(?: [a-z]+){0,2} of (?:the )?)(?<total>\d+)(?![\d/])`;
const PERCENT = String.raw`(?<percent>${N}) ?%`;

const SEEDERS: Record<string, (text: string) => Edit[]> = {
  "a percentage is off by 2 to 20 points": (text) =>
    [String.raw`${FRACTION}[^\d.]{1,30}${PERCENT}`, String.raw`${PERCENT}[^\d.]{1,30}${FRACTION}`]
      .flatMap((pattern) => places(text, pattern))
      .filter(({ values: { count, total, percent } }) => Math.abs((100 * count) / total - percent) <= 0.5)
      .map(({ values: { percent }, set }) => set("percent", percent + (percent > 50 ? -1 : 1) * (2 + draw(19)))),
  "the bounds are swapped": (text) =>
    places(text, INTERVAL)
      .filter(({ values: { low, high } }) => low < high)
      .map(({ at: { low, high } }) => ({
        start: low[0],
        end: high[1],
        wrong: text.slice(...high) + text.slice(low[1], high[0]) + text.slice(...low),
      })),
  "the estimate is outside its interval": (text) =>
    places(text, String.raw`(?<estimate>${N})[^\d.]{1,16}${INTERVAL}`)
      .filter(({ values: { estimate, low, high } }) => low < estimate && estimate < high)
      .map(({ values: { low, high }, set }) => set("estimate", high + ((high - low) * (2 + draw(9))) / 10)),
  "P is 0.000 or above 1": (text) =>
    places(text, String.raw`\b[Pp](?:[ -]value)?\s?=\s?(?<p>0?[.·]\d+)`)
      .filter(({ values: { p } }) => p > 0)
      .map(({ values: { p }, set }) => set("p", draw(2) ? 0 : 1 + p)),
  "P contradicts a ratio's interval": (text) =>
    places(text, String.raw`(?:[OHR]R\b|ratio|relative risk)\D{1,30}${N}\D{1,8}${INTERVAL}\D{1,6}[Pp]\s?=\s?(?<p>${N})`)
      .filter(({ values: { low, high } }) => low > 0 && low !== 1 && high !== 1)
      .map(({ values: { low, high }, at: { p } }) => ({
        start: p[0],
        end: p[1],
        wrong: low < 1 && high > 1 ? `0.00${1 + draw(9)}` : `0.${20 + draw(70)}`,
      })),
};

function places(text: string, pattern: string) {
  return [...text.matchAll(new RegExp(pattern, "dg"))].map(({ groups, indices }) => {
    const at = indices!.groups!;
    const read = (typed: string) => Number(typed.replace(/[−–]/, "-").replace("·", "."));
    const values = Object.fromEntries(Object.entries(groups!).map(([name, typed]) => [name, read(typed)]));
    /** With as many decimals as it had. */
    const set = (name: string, value: number): Edit => ({
      start: at[name][0],
      end: at[name][1],
      wrong: value.toFixed(groups![name].split(/[.·]/)[1]?.length ?? 0),
    });
    return { values, at, set };
  });
}
