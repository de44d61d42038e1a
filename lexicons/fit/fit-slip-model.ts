import { hashOf } from "../../server/src/lexicon/tables.js";
import { probability, type SlipModel } from "../../server/src/rules/spelling/fix/slip-model.js";
import type { Example, ExampleSet } from "./examples.js";
import { fitLogistic } from "./logistic-regression.js";

/** What an example of each set weighs. The trial reports alone show slips and right words in their true proportion. */
const SET_WEIGHTS: Record<string, number> = {
  trials: 1,
  "real slips": 0.15,
  "made slips": 0.15,
  "slips in drugs": 0.15,
  "hidden words": 0.3,
  "hidden drugs": 0.3,
  names: 0.3,
};
/** The threshold is the lowest that changes no more than this share of a set's words wrongly, each word once. */
const MOST_WRONG: Record<string, number> = { trials: 3e-6, "hidden words": 4e-4, names: 4e-4 };
const PRIOR_PRECISION = 0.3;
const FOLDS = 5;

type Weighted = Example & { set: string; weight: number };

export function fitSlipModel(sets: Record<string, ExampleSet>): { model: SlipModel; report: string } {
  const all = Object.entries(sets).flatMap(([set, { examples }]) =>
    examples.map((example): Weighted => ({ ...example, set, weight: SET_WEIGHTS[set] })),
  );
  // Every use of a word is in one fold.
  const foldOf = ({ word }: Example): number => hashOf(`fold of ${word.toLowerCase()}`) % FOLDS;
  const models = Array.from({ length: FOLDS }, (_, fold) => fit(all.filter((example) => foldOf(example) !== fold)));
  const scored = all
    .map((example) => {
      const { isSlip, isMeant } = models[foldOf(example)];
      return { ...example, score: probability(isSlip, example.evidence) * probability(isMeant, example.evidence) };
    })
    .sort((a, b) => b.score - a.score);
  const thresholds = Object.entries(MOST_WRONG).map(([set, share]) => {
    const wrong = scored.filter((example) => example.set === set && !example.isMeant);
    const distinct = wrong.filter(({ word }, index) => wrong.findIndex((other) => other.word === word) === index);
    return distinct[Math.floor(share * sets[set].words)]?.score ?? 0;
  });
  const leastProbability = Math.ceil(1000 * Math.max(...thresholds)) / 1000;

  const lines = Object.entries(sets).map(([set, { words }]) => {
    const fixed = scored.filter((example) => example.set === set && example.score >= leastProbability);
    const wrong = fixed.filter(({ isMeant }) => !isMeant).map(({ word, candidate }) => `${word} → ${candidate}`);
    return `${set}, ${words} words: ${fixed.length - wrong.length} mended, ${wrong.length} wrong. ${wrong.join(", ")}`;
  });
  return { model: { ...fit(all), leastProbability }, report: [`Threshold ${leastProbability}`, ...lines].join("\n") };
}

function fit(examples: Weighted[]): Omit<SlipModel, "leastProbability"> {
  const names = Object.keys(examples[0].evidence);
  const weightsFor = (outcome: "isSlip" | "isMeant", among: Weighted[]): Record<string, number> => {
    const observations = among.map((example) => ({
      features: names.map((name) => Number(example.evidence[name])),
      outcome: example[outcome],
      weight: example.weight,
    }));
    const weights = fitLogistic(observations, PRIOR_PRECISION);
    return Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(2))]));
  };
  const slips = examples.filter(({ isSlip }) => isSlip);
  return { isSlip: weightsFor("isSlip", examples), isMeant: weightsFor("isMeant", slips) };
}
