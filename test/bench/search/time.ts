import type { SearchBench } from "../search.js";
import { mean, printTable } from "../figures.js";
import { withPython } from "../python-peer.js";
import { queryOf, readTexts, sentenceQueries } from "./queries.js";

/** A sentence's time beside a fill-mask pipeline for each model, in turns so that both meet the same machine. */
export async function timeSection({ assistant, data, threads, limit = 100 }: SearchBench): Promise<void> {
  const queries = sentenceQueries(readTexts(data, "pubmed")).slice(0, limit + WARM_UP);
  await withPython("search/pipelines_peer.py", async (ask) => {
    const specs = assistant.models.specs("search");
    const models = specs.map(({ repository, revision }) => ({ repository, revision }));
    const { version } = await ask<{ version: string }>({ models, threads });
    const ours = { both: [], all: [] };
    const peer: number[][] = [];
    for (let first = 0; first < queries.length; first += TURN) {
      const turn = queries.slice(first, first + TURN);
      for (const model of ["both", "all"] as const) {
        for (const cloze of turn) {
          const started = performance.now();
          await assistant.fill(queryOf(cloze), { model });
          ours[model].push(performance.now() - started);
        }
      }
      for (const { left, right } of turn) peer.push((await ask<{ ms: number[] }>({ left, right })).ms);
      // PyTorch's threads spin for a while after a run.
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
    const rows = Object.entries(ours).map(([model, times]) => {
      const theirs = peer.map((each) =>
        each.reduce((sum, ms, at) => sum + (model === "all" || !specs[at].isOptional ? ms : 0), 0),
      );
      const [ourMs, peerMs] = [times, theirs].map((each) => mean(each.slice(WARM_UP)));
      return [model, ourMs.toFixed(1), peerMs.toFixed(1), (peerMs / ourMs).toFixed(2)];
    });
    printTable(
      `A sentence's time: ${limit} of pubmed-dev, ${threads} threads`,
      ["models", "Ossicle, mean ms", `Transformers ${version}, mean ms`, "Ossicle is this many times as fast"],
      rows,
    );
  });
}

const WARM_UP = 20;
const TURN = 20;
