import { GAP_BUDGET, type MaskedModel, placesToRead, SHAPE_BUDGET } from "../../../server/src/search/gap-filler.js";
import { describer, probabilitiesOf, type Ranker, scoreOf } from "../../../server/src/search/ranker.js";
import { mean, printTable } from "../figures.js";
import type { SearchBench } from "../search.js";
import { writeWeights } from "./fitting.js";
import { builtLexicon } from "./model-readings.js";
import { fitNetwork } from "./network.js";
import { shuffled } from "./queries.js";
import { rankerExamples } from "./ranker-examples.js";

/** Fits search/ranker-weights.json by the likelihood of the training queries' answers. */
export async function fitRankerSection(bench: SearchBench): Promise<void> {
  const lexicon = builtLexicon();
  const rankers = {};
  const rows = [];
  for (const model of ["modernbert", "distilbert"] as const) {
    const examples = (await rankerExamples(bench, model)).map((example) => described(example, lexicon));
    rankers[model] = fitRanker(examples, model);
    for (const kind of new Set(examples.map((example) => example.kind))) {
      const ofKind = examples.filter((example) => example.kind === kind);
      rows.push([
        model,
        kind,
        ofKind.length,
        mean(ofKind.map((each) => reciprocalRank(each, rankers[model]))).toFixed(3),
      ]);
    }
  }
  writeWeights("search/ranker-weights.json", rankers);
  printTable("On the training queries", ["BART beside", "kind", "queries", "MRR"], rows);
}

/** Each word's features before BART has read it, and after if it has. */
export function described(example, lexicon) {
  const describe = describer(example.gap, example.words, lexicon);
  const unread = example.words.map((word) =>
    Object.values(describe(word.read === undefined ? word : { ...word, read: undefined })),
  );
  const read = example.words.map((word, at) => (word.read === undefined ? unread[at] : Object.values(describe(word))));
  return { ...example, unread, read, features: example.words[0] && Object.keys(describe(example.words[0])) };
}

/** Which words are read depends on the ranker, so it is fitted twice. It learns from both of its passes. */
export function fitRanker(examples, model: MaskedModel, options = {}): Ranker {
  const { features } = examples[0];
  const prior = features.indexOf(PRIORS[model]);
  const start = { features, linear: features.map((_, at) => Number(at === prior)), hidden: [], output: [] };
  return [1, 2].reduce((earlier) => {
    const lists = examples.flatMap((example) => {
      const answer = example.words.findIndex(({ word }) => example.answers.includes(word));
      if (example.isShape && answer < 0) return [];
      const last = afterReading(example, earlier);
      const { places, weights } = sampled(
        last.map((row) => scoreOf(earlier, row)),
        answer,
      );
      return [example.unread, last].map((rows) => ({
        rows: places.map((at) => rows[at]),
        weights,
        answer: places.indexOf(answer),
        isWhole: example.isShape,
      }));
    });
    return { features, ...fitNetwork(lists, prior, options) };
  }, start);
}

export function reciprocalRank(example, ranker: Ranker): number {
  const scores = afterReading(example, ranker).map((row) => scoreOf(ranker, row));
  const own = Math.max(...scores.filter((_, at) => example.answers.includes(example.words[at].word)));
  const rank = 1 + scores.filter((score) => score > own).length;
  return own > -Infinity && rank <= 30 ? 1 / rank : 0;
}

function afterReading({ words, unread, read, isShape }, ranker: Ranker) {
  const probabilities = probabilitiesOf(
    unread.map((row) => scoreOf(ranker, row)),
    isShape,
  );
  const chosen = placesToRead(words, probabilities, isShape ? SHAPE_BUDGET : GAP_BUDGET);
  return unread.map((row, at) => (chosen.includes(at) ? read[at] : row));
}

/** The likeliest words and the answer, and a sample of the rest in which each stands for several. */
function sampled(scores: number[], answer: number) {
  const order = [...scores.keys()].sort((left, right) => scores[right] - scores[left]);
  const isFirst = (at: number, rank: number) => rank < FIRST_KEPT || at === answer;
  const [first, rest] = [order.filter(isFirst), order.filter((at, rank) => !isFirst(at, rank))];
  const sample = shuffled(rest).slice(0, REST_SAMPLED);
  return {
    places: [...first, ...sample],
    weights: [...first.map(() => 1), ...sample.map(() => rest.length / sample.length)],
  };
}

/** The score before any training. DistilBERT sees only a long word's first piece. */
const PRIORS = { distilbert: "bothWithBartsEnd", modernbert: "bothModels" };
const FIRST_KEPT = 30;
const REST_SAMPLED = 15;
