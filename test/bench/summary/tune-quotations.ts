import { THRESHOLDS, type Thresholds } from "../../../server/src/summary/salience/left-out.js";
import type { Bench } from "./bench.js";
import { printMessages, printProse, shareOf, showMessages, showProse, summarizeDevSets } from "./quotations.js";

/** Lowers each threshold in turn as far as the limits on false alarms and on quoted text allow. */
export async function tuneQuotationsSection(bench: Bench): Promise<void> {
  const { messages, prose } = await summarizeDevSets(bench);
  const sets = Object.values(messages);
  const written = messages["written/messages-dev"];
  const isAllowed: Record<keyof Thresholds, (tried: Thresholds) => boolean> = {
    warning: (tried) => shareOf(showMessages(bench, sets.flat(), tried).falseAlarms) <= MOST_FALSE_ALARMS,
    nearWarning: (tried) => showMessages(bench, written, tried).quoted <= MOST_QUOTED.messages,
    vital: (tried) => showProse(bench, prose, tried).quoted <= MOST_QUOTED.prose,
  };
  let chosen: Thresholds = { warning: 1, nearWarning: 1, vital: 1 };
  for (const name of Object.keys(isAllowed) as (keyof Thresholds)[]) {
    const tries = STEPS.map((value) => ({ ...chosen, [name]: value }));
    chosen = tries.find(isAllowed[name]) ?? tries.at(-1)!;
  }

  const settings = [THRESHOLDS, chosen];
  const label = (tried: Thresholds): string => `${tried === chosen ? "chosen" : "shipped"} ${JSON.stringify(tried)}`;
  for (const set of sets) printMessages(settings.map((tried) => [label(tried), showMessages(bench, set, tried)]));
  printProse(settings.map((tried) => [label(tried), showProse(bench, prose, tried)]));
}

const STEPS = [0.02, 0.03, 0.05, 0.07, 0.1, 0.13, 0.16, 0.2, 0.22, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7];
// The product's limits are a fifth, 65% and 40%. These leave a margin for texts that were not tuned on.
const MOST_FALSE_ALARMS = 0.19;
const MOST_QUOTED = { messages: 0.57, prose: 0.35 };
