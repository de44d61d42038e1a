/** Fits the weights that tell a message to a clinic from a general question: `tsx fit-clinic-words.ts DATA`. */
import { writeFileSync } from "node:fs";
import { logistic } from "../../../server/src/logistic.js";
import { termsOf } from "../../../server/src/summary/clinic-message.js";
import { readMarks } from "./marks.js";
import { readLabels, readRows } from "./rows.js";

const FOLDS = 5;
const STEPS = 200;
const LEARNING_RATE = 1.5;
/** The penalties on a weight's size and on its square. The first leaves few terms. */
const [LASSO, RIDGE] = [0.001, 0.001];

interface Example {
  terms: string[];
  isToAClinic: boolean;
}

const unmarked = (name: string): string[] =>
  readLabels<{ marked: string }>(name).map(({ marked }) => readMarks(marked).text);
const general = [
  ...readRows<{ question: string }>(process.argv[2], "summaries/meqsum.jsonl"),
  ...readLabels<{ question: string }>("written-questions"),
].map(({ question }) => question);
const examples = [
  ...unmarked("written-messages").map((text) => ({ terms: termsOf(text), isToAClinic: true })),
  ...[...general, ...unmarked("written-enquiries")].map((text) => ({ terms: termsOf(text), isToAClinic: false })),
];

const folds = Array.from({ length: FOLDS }, (_, fold) => fit(examples.filter((_, index) => index % FOLDS !== fold)));
for (const kind of [true, false]) {
  const verdicts = examples.flatMap(({ terms, isToAClinic }, index) =>
    isToAClinic === kind ? scoreOf(terms, folds[index % FOLDS]) > 0 : [],
  );
  const name = kind ? "messages to a clinic" : "general questions";
  console.log(
    `In cross-validation, ${verdicts.filter(Boolean).length} of ${verdicts.length} ${name} are taken for one.`,
  );
}
const kept = [...fit(examples)].map(([term, weight]) => [term, Number(weight.toFixed(2))] as const);
writeFileSync(
  new URL("../../../server/src/summary/clinic-words.json", import.meta.url),
  `${JSON.stringify(Object.fromEntries(kept.filter(([, weight]) => weight !== 0).sort()), undefined, 2)}\n`,
);

function scoreOf(terms: string[], weights: Map<string, number>): number {
  return terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
}

/** Proximal gradient descent, in which both kinds count alike. */
function fit(all: Example[]): Map<string, number> {
  const positives = all.filter(({ isToAClinic }) => isToAClinic).length;
  const weights = new Map<string, number>();
  for (let step = 0; step < STEPS; step++) {
    const moved = new Map([...weights].map(([term, weight]) => [term, weight * (1 - LEARNING_RATE * RIDGE)]));
    for (const { terms, isToAClinic } of all) {
      const error = Number(isToAClinic) - logistic(scoreOf(terms, weights));
      const change = (LEARNING_RATE * error) / 2 / (isToAClinic ? positives : all.length - positives);
      for (const term of terms) moved.set(term, (moved.get(term) ?? 0) + change);
    }
    weights.clear();
    for (const [term, weight] of moved) {
      const size = Math.abs(weight) - LEARNING_RATE * LASSO;
      if (size > 0) weights.set(term, Math.sign(weight) * size);
    }
  }
  return weights;
}
