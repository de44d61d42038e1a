import type { Choice } from "../../../server/src/summary/choose.js";
import type { Thresholds } from "../../../server/src/summary/salience/left-out.js";
import { wordsOf } from "../../../server/src/summary/words.js";
import { mean, points, printTable, tally } from "../figures.js";
import type { Bench, Reading } from "./bench.js";
import { type Message, type Prose, readMessages, readRealMessages, readWrittenProse } from "./sets.js";
import { carries, Shown } from "./shown.js";

/** How much of what matters a summary and its quotations show, and at what cost in alarms and in reading. */
export async function quotationsSection(bench: Bench): Promise<void> {
  const { messages, prose } = await summarizeDevSets(bench);
  printMessages(Object.entries(messages).map(([name, set]) => [`${name}, ${set.length}`, showMessages(bench, set)]));
  printProse([[`written/prose-dev, ${prose.length}`, showProse(bench, prose)]]);
}

export type Summarized<Given> = Given & Reading & { choice?: Choice };

/** Whether a routine question raises an alarm does not depend on its summary, so real ones are given none. */
export async function summarizeDevSets(bench: Bench) {
  const summarized = async <Given extends { text: string }>(set: Given[]): Promise<Summarized<Given>[]> =>
    (await bench.write(set)).map((each) => ({ ...each, choice: bench.choose(each) }));
  const real = readRealMessages(bench.options);
  const routine: Summarized<Message>[] = [];
  for (const each of real.filter(({ warnings }) => warnings.length === 0)) {
    routine.push({ ...each, ...(await bench.read(each.text)) });
  }
  return {
    messages: {
      "written/messages-dev": await summarized(readMessages(bench.options)),
      "real questions": [...(await summarized(real.filter(({ warnings }) => warnings.length > 0))), ...routine],
    },
    prose: await summarized(readWrittenProse(bench.options)),
  };
}

export function showMessages(bench: Bench, set: Summarized<Message>[], thresholds?: Thresholds) {
  const all = set.map((each) => ({ ...each, shown: new Shown(bench, each, each.choice, thresholds) }));
  const summarized = all.filter(({ choice }) => choice !== undefined);
  const phrases = (kind: "warnings" | "requests"): boolean[] =>
    summarized.flatMap((each) => each[kind].map((phrase) => each.shown.shows(phrase)));
  const alarms = (isUrgent: boolean): boolean[] =>
    all.filter(({ warnings }) => warnings.length > 0 === isUrgent).map(({ shown }) => shown.hasWarning);
  return {
    warnings: phrases("warnings"),
    requests: phrases("requests"),
    marked: alarms(true),
    falseAlarms: alarms(false),
    quoted: mean(summarized.map(({ shown }) => shown.quotedShare)),
  };
}

export function showProse(bench: Bench, set: Summarized<Prose>[], thresholds?: Thresholds) {
  const all = set.map((each) => ({ vital: each.vital, shown: new Shown(bench, each, each.choice, thresholds) }));
  return {
    inSummary: all.flatMap(({ vital, shown }) => vital.map((phrase) => carries(shown.summary, phrase))),
    shown: all.flatMap(({ vital, shown }) => vital.map((phrase) => shown.shows(phrase))),
    quoted: mean(all.map(({ shown }) => shown.quotedShare)),
    lengths: all.map(({ shown }) => wordsOf(shown.summary).length),
  };
}

export function printMessages(rows: [string, ReturnType<typeof showMessages>][]): void {
  printTable(
    "Patients' messages",
    ["set", "warnings shown", "requests shown", "urgent messages marked", "routine ones marked", "text quoted"],
    rows.map(([name, { warnings, requests, marked, falseAlarms, quoted }]) => [
      name,
      ...[warnings, requests, marked, falseAlarms].map(tally),
      `${points(quoted)}%`,
    ]),
    "Of the real questions, requests and the text quoted are counted in those with a warning.",
  );
}

export function printProse(rows: [string, ReturnType<typeof showProse>][]): void {
  printTable(
    "Clinical prose",
    ["set", "vital phrases in the summary", "there or quoted", "text quoted", "words in a summary: mean; most"],
    rows.map(([name, { inSummary, shown, quoted, lengths }]) => [
      name,
      tally(inSummary),
      tally(shown),
      `${points(quoted)}%`,
      `${mean(lengths).toFixed(0)}; ${Math.max(...lengths)}`,
    ]),
  );
}

export function shareOf(outcomes: boolean[]): number {
  return mean(outcomes.map(Number));
}
