import posTagger from "wink-pos-tagger";
import type { SearchOptions } from "../../../server/src/assistant.js";
import { Tokenizer } from "../../../server/src/inference/child/tokenizer.js";
import type { SearchBench } from "../search.js";
import { bootstrapInterval, mean, printTable } from "../figures.js";
import { type Cloze, ngramQueries, queryOf, readTexts, sentenceQueries } from "./queries.js";

/** The paper ranks among this many. */
export const RESULTS = 30;

/** A sentence takes several times as long as a fragment. */
const SENTENCE_QUERIES = {
  "Wikitext sentences": 250,
  "PubMed sentences": 1000,
  "everyday sentences (model-written)": 500,
};

/** The product as it ships, on each kind of query. */
export async function rankSection(bench: SearchBench): Promise<void> {
  const sets = querySets(bench.data, bench.limit ?? 2000);
  const rows = [];
  for (const [name, all] of Object.entries(sets)) {
    const queries = all.slice(0, SENTENCE_QUERIES[name]);
    const ranks = await reciprocalRanks(bench, queries);
    rows.push([name, queries.length, withInterval(ranks)]);
    if (name !== "PubMed sentences") continue;
    const isLong = await severalTokensTest(bench);
    const long = ranks.filter((_, index) => isLong(queries[index].answer));
    rows.push(["the same, answers of several tokens in DistilBERT and BART", long.length, withInterval(long)]);
    const fewer = queries.slice(0, queries.length / 10);
    const gains = (await reciprocalRanks(bench, fewer, {}, true)).map((rank, index) => rank - ranks[index]);
    rows.push(["the same, gain from the neighbouring sentences", fewer.length, withInterval(gains)]);
  }
  printTable(`Word search: mean reciprocal rank among ${RESULTS}`, ["set", "queries", "MRR (95% interval)"], rows);
}

/** The paper's table: each model before and after tuning. */
export async function modelsSection(bench: SearchBench): Promise<void> {
  const sets = querySets(bench.data, bench.limit ?? 500);
  const rows = [];
  for (const [name, options] of Object.entries(SYSTEMS)) {
    const row = [name];
    for (const queries of Object.values(sets)) row.push(figure(await reciprocalRanks(bench, queries, options)));
    rows.push(row);
  }
  printTable(`MRR by model, ${bench.limit ?? 500} queries a set`, ["model", ...Object.keys(sets)], rows);
}

/** By query length, by the gap's position and by the answer's word class, on Wikitext's n-grams. */
export async function breakdownSection(bench: SearchBench): Promise<void> {
  const texts = readTexts(bench.data, "wikitext");
  const tagger = posTagger();
  const groups = new Map<string, number[]>();
  for (const length of [3, 5, 7, 9]) {
    const queries = ngramQueries(texts, length).slice(0, bench.limit ?? 500);
    (await reciprocalRanks(bench, queries)).forEach((rank, index) => {
      const { left, right, sentence, offset, answer } = queries[index];
      const earlier = tagger.tagSentence(sentence.slice(0, offset + answer.length)).length;
      const { pos } = tagger.tagSentence(sentence)[earlier - 1];
      const wordClass = WORD_CLASSES.find(([tags]) => tags.test(pos))![1];
      for (const group of [`${length} words`, `gap ${left ? (right ? "inside" : "last") : "first"}`, wordClass]) {
        groups.set(group, [...(groups.get(group) ?? []), rank]);
      }
    });
  }
  const rows = [...groups].sort().map(([group, ranks]) => [group, ranks.length, figure(ranks)]);
  printTable("MRR on Wikitext's n-grams, by kind of query", ["kind", "queries", "MRR"], rows);
}

export const SYSTEMS: Record<string, SearchOptions> = {
  DistilBERT: { model: "distilbert", tuned: false },
  "DistilBERT, tuned": { model: "distilbert" },
  BART: { model: "bart", tuned: false },
  "BART, tuned": { model: "bart" },
  "both, tuned": { model: "both" },
  ModernBERT: { model: "modernbert" },
};

/** The paper's five classes, from Penn Treebank tags. */
const WORD_CLASSES: [RegExp, string][] = [
  [/^(VB|MD)/, "word: verb or auxiliary"],
  [/^NN/, "word: noun"],
  [/DT|^PRP|^WP|^EX/, "word: determiner or pronoun"],
  [/^JJ|RB|^CD/, "word: adjective or adverb"],
  [/./, "word: conjunction, preposition or particle"],
];

export function querySets(data: string, count: number): Record<string, Cloze[]> {
  const wikitext = readTexts(data, "wikitext");
  return {
    "Wikitext, 3 words": ngramQueries(wikitext, 3).slice(0, count),
    "Wikitext, 5 words": ngramQueries(wikitext, 5).slice(0, count),
    "Wikitext sentences": sentenceQueries(wikitext).slice(0, count),
    "PubMed sentences": sentenceQueries(readTexts(data, "pubmed")).slice(0, count),
    "everyday sentences (model-written)": sentenceQueries(readTexts(data, "everyday")).slice(0, count),
  };
}

export async function reciprocalRanks(bench: SearchBench, queries: Cloze[], options = {}, withNeighbours = false) {
  const ranks: number[] = [];
  for (const cloze of queries) {
    const neighbours = withNeighbours ? { before: cloze.before, after: cloze.after } : {};
    const { results } = await bench.assistant.fill(queryOf(cloze), { top: RESULTS, ...neighbours, ...options });
    ranks.push(
      reciprocalRank(
        results.map(({ text }) => text),
        cloze.answer,
      ),
    );
  }
  return ranks;
}

export function reciprocalRank(results: string[], answer: string): number {
  return results.includes(answer) ? 1 / (results.indexOf(answer) + 1) : 0;
}

async function severalTokensTest({ assistant: { models } }: SearchBench): Promise<(word: string) => boolean> {
  const tokenizers = await Promise.all(
    models
      .specs("search")
      .filter(({ isOptional }) => !isOptional)
      .map(async ({ name }) => Tokenizer.read(`${await models.locate(name)}/tokenizer.json`)),
  );
  return (word) => tokenizers.every((tokenizer) => tokenizer.encode(` ${word}`).length > 1);
}

export function figure(values: number[]): string {
  return mean(values).toFixed(3);
}

function withInterval(values: number[]): string {
  return `${figure(values)} (${bootstrapInterval(values)
    .map((bound) => bound.toFixed(3))
    .join(" to ")})`;
}
