import { THRESHOLDS, type Thresholds } from "../../../server/src/summary/salience/left-out.js";
import type { Bench } from "./bench.js";
import { showPrimaryResults } from "./conclusions.js";
import { printMessages, printProse, shareOf, showMessages, showProse, summarizeDevSets } from "./quotations.js";
import { readConclusions } from "./sets.js";

/** Marks as many warnings as the limit on false alarms allows, and quotes no more than it takes to show the rest. */
export async function tuneQuotationsSection(bench: Bench): Promise<void> {
  const { messages, prose } = await summarizeDevSets(bench);
  const sets = Object.values(messages);
  const highestWith = (isEnough: (value: number) => boolean): number => STEPS.findLast(isEnough) ?? STEPS[0];
  const alarmsAt = (warning: number) => showMessages(bench, sets.flat(), { ...THRESHOLDS, warning });
  const lowest = STEPS.find((warning) => shareOf(alarmsAt(warning).falseAlarms) <= MOST_FALSE_ALARMS)!;
  const mostMarked = shareOf(alarmsAt(lowest).marked);
  const warning = highestWith((warning) => shareOf(alarmsAt(warning).marked) >= mostMarked);
  const nearWarning = highestWith((nearWarning) =>
    sets.every(
      (set) =>
        shareOf(showMessages(bench, set, { ...THRESHOLDS, warning, nearWarning }).warnings) >= LEAST_SHOWN.warnings,
    ),
  );
  const abstracts = await bench.write(readConclusions(bench.options));
  const resultsAt = (vital: number): number =>
    shareOf(showPrimaryResults(bench, abstracts, { ...THRESHOLDS, vital }).map(({ isShown }) => isShown));
  const vital = highestWith(
    (vital) =>
      shareOf(showProse(bench, prose, { ...THRESHOLDS, vital }).shown) >= LEAST_SHOWN.vital &&
      resultsAt(vital) >= LEAST_SHOWN.results,
  );
  const chosen = { warning, nearWarning, vital };

  const settings = [THRESHOLDS, chosen];
  const label = (tried: Thresholds): string => `${tried === chosen ? "chosen" : "shipped"} ${JSON.stringify(tried)}`;
  for (const set of sets) printMessages(settings.map((tried) => [label(tried), showMessages(bench, set, tried)]));
  printProse(settings.map((tried) => [label(tried), showProse(bench, prose, tried)]));
}

const STEPS = [
  0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.13, 0.16, 0.2, 0.22, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5,
  0.6, 0.7,
];
// The product's limits are a fifth and nine tenths. These leave a margin for texts that were not tuned on.
const MOST_FALSE_ALARMS = 0.19;
const LEAST_SHOWN = { warnings: 0.97, vital: 0.96, results: 0.93 };
