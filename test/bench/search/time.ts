import type { SearchBench } from "../search.js";
import { mean, printTable } from "../figures.js";
import { withPython } from "../python-peer.js";
import { queryOf, readTexts, sentenceQueries } from "./queries.js";

/** A sentence's time beside Transformers' two fill-mask pipelines, in turns so that both meet the same machine. */
export async function timeSection({ assistant, data, threads, limit = 200 }: SearchBench): Promise<void> {
  const queries = sentenceQueries(readTexts(data, "pubmed")).slice(0, limit + WARM_UP);
  await withPython("search/pipelines_peer.py", async (ask) => {
    const models = assistant.models.specs("search").map(({ repository, revision }) => ({ repository, revision }));
    const { version } = await ask<{ version: string }>({ models, threads });
    const [ours, peer]: number[][] = [[], []];
    for (let first = 0; first < queries.length; first += TURN) {
      const turn = queries.slice(first, first + TURN);
      for (const cloze of turn) {
        const started = performance.now();
        await assistant.fill(queryOf(cloze));
        ours.push(performance.now() - started);
      }
      for (const { left, right } of turn) peer.push((await ask<{ ms: number }>({ left, right })).ms);
      // PyTorch's threads spin for a while after a run.
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
    const [ourMs, peerMs] = [ours, peer].map((times) => mean(times.slice(WARM_UP)));
    printTable(
      `A sentence's time: ${limit} of pubmed-dev, both models, ${threads} threads`,
      ["Ossicle, mean ms", `Transformers ${version}, mean ms`, "Ossicle is this many times as fast"],
      [[ourMs.toFixed(1), peerMs.toFixed(1), (peerMs / ourMs).toFixed(2)]],
    );
  });
}

const WARM_UP = 20;
const TURN = 20;
