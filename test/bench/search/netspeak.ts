import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, gunzipSync } from "node:zlib";
import type { SearchBench } from "../search.js";
import { mean, printTable } from "../figures.js";
import { ngramQueries, queryOf, readTexts, shuffled } from "./queries.js";
import { figure, reciprocalRank, reciprocalRanks, RESULTS, SYSTEMS } from "./ranks.js";

/** The n-gram sample as the Netspeak baseline, and as ranked answers for nDCG. */
export async function netspeakSection(bench: SearchBench): Promise<void> {
  const phrases = readPhrases(bench.data);
  const everything = answersByQuery(phrases);
  const texts = readTexts(bench.data, "wikitext");
  const rows = [];
  for (const length of [3, 5]) {
    const queries = ngramQueries(texts, length).slice(0, 20_000);
    const answered = queries.filter((cloze) => everything.has(queryOf(cloze)));
    const rankOf = (cloze) => reciprocalRank(everything.get(queryOf(cloze)) ?? [], cloze.answer);
    const shared = answered.slice(0, bench.limit ?? 500);
    const share = `${((100 * answered.length) / queries.length).toFixed(1)}%`;
    const ours = figure(await reciprocalRanks(bench, shared));
    rows.push([length, figure(queries.map(rankOf)), share, shared.length, figure(shared.map(rankOf)), ours]);
  }
  printTable(
    "The Netspeak sample as a baseline, on Wikitext",
    ["words", "its MRR", "queries that it answers", "of those, taken", "its MRR there", "ours there"],
    rows,
  );

  // The first word decides what is held out, so a gap there would have lost most of its answers.
  const heldOut = [...answersByQuery(phrases.filter(isHeldOut))].filter(
    ([query, answers]) => query[0] !== "*" && answers.length >= 3,
  );
  const ranked = shuffled(heldOut).slice(0, bench.limit ?? 300);
  const gains = [];
  for (const [name, options] of Object.entries(SYSTEMS)) {
    const lists = [];
    for (const [query, answers] of ranked) {
      const { results } = await bench.assistant.fill(query, { top: RESULTS, ...options });
      lists.push(results.map(({ text }) => answers.includes(text)));
    }
    const at = (depth) => mean(lists.map((hits, index) => ndcg(hits, ranked[index][1].length, depth))).toFixed(3);
    gains.push([name, at(1), at(10), at(RESULTS)]);
  }
  printTable(
    `nDCG against ${ranked.length} held-out queries of the sample that have three answers or more`,
    ["model", "at 1", "at 10", `at ${RESULTS}`],
    gains,
    "Every phrase of the sample is frequent enough for the paper's highest relevance, so all answers gain alike.",
  );
}

/** Phrases of three alphabetic words or more, commonest first. */
function readPhrases(data: string): string[][] {
  const lines = gunzipSync(readFileSync(join(data, "ngrams/netspeak-sample.tsv.gz")))
    .toString()
    .split("\n");
  const rows = lines.map((line) => line.split("\t")).filter(([phrase]) => /^[A-Za-z]+( [A-Za-z]+){2,}$/.test(phrase));
  return rows.sort((left, right) => Number(right[1]) - Number(left[1])).map(([phrase]) => phrase.split(" "));
}

/** The rule of models/train/ossicle_train/ngrams.py. */
function isHeldOut(words: string[]): boolean {
  return crc32(words[0].toLowerCase()) % 5 === 0;
}

function answersByQuery(phrases: string[][]): Map<string, string[]> {
  const answers = new Map<string, string[]>();
  for (const words of phrases) {
    words.forEach((word, index) => {
      const query = words.with(index, "*").join(" ");
      if (word === word.toLowerCase()) answers.set(query, [...(answers.get(query) ?? []), word].slice(0, RESULTS));
    });
  }
  return answers;
}

function ndcg(hits: boolean[], answerCount: number, depth: number): number {
  const gain = (list: boolean[]) =>
    list.slice(0, depth).reduce((sum, hit, at) => sum + Number(hit) / Math.log2(at + 2), 0);
  return gain(hits) / gain(Array(answerCount).fill(true));
}
