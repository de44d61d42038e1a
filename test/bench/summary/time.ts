import { join } from "node:path";
import type { LanguageModel } from "../../../server/src/inference/language-model.js";
import { modelInput, SEARCH } from "../../../server/src/summary/drafts.js";
import { BEAMS } from "../../../server/src/summary/ensemble.js";
import { summarize } from "../../../server/src/summary/summarize.js";
import { type Bench, ROOT } from "./bench.js";
import { mean, printTable } from "../figures.js";
import { withPython } from "../python-peer.js";
import { readQuestions } from "./sets.js";

/**
 * A question's time beside CTranslate2's, in turns so that both meet the same machine. Ours covers correction, the
 * filter and the reranker too. The peer runs the base checkpoints, which cost what merged adapters would, and is held
 * to as many tokens as our longest beam.
 */
export async function timeSection(bench: Bench): Promise<void> {
  const questions = readQuestions(bench.options, "liveqa-dev").slice(0, TIMED_QUESTIONS);
  await withPython("summary/ctranslate2_peer.py", async (ask) => {
    const { version } = await ask<{ version: string }>({
      models: bench.specs.map(({ name, repository, revision }) => ({ name, repository, revision })),
      folder: join(bench.options.cache ?? join(ROOT, ".cache", "bench"), "ctranslate2"),
      threads: bench.threads,
      beams: BEAMS,
      noRepeatNgram: SEARCH.question.noRepeatNgram,
    });
    await bench.inference.use("summary", async (models) => {
      const writers = models.filter(({ spec }) => !spec.isJudge);
      const turns: { ours: number; peer: number }[] = [];
      // The first question is run twice, and warms both up.
      for (const { text } of [questions[0], ...questions]) {
        const started = performance.now();
        const corrected = await bench.correct(text);
        const { candidates, dropped } = await summarize(models, bench.lexicon, corrected, { mode: "question" });
        const ours = performance.now() - started;
        const jobs = await Promise.all(writers.map((model) => jobFor(model, corrected, [...candidates, ...dropped])));
        turns.push({ ours, peer: (await ask<{ ms: number }>(jobs)).ms });
      }
      const [ours, peer] = (["ours", "peer"] as const).map((side) => mean(turns.slice(1).map((turn) => turn[side])));
      printTable(
        `A question's time: ${questions.length} of liveqa-dev, ${writers.length} models, ${BEAMS} beams, ${bench.threads} threads`,
        ["Ossicle, mean ms", `CTranslate2 ${version} int8, mean ms`, "Ossicle is this many times as fast"],
        [[ours.toFixed(0), peer.toFixed(0), (peer / ours).toFixed(2)]],
      );
    });
  });
}

const TIMED_QUESTIONS = 30;

async function jobFor(model: LanguageModel, question: string, drafts: { model: string; text: string }[]) {
  const { name, prompts } = model.spec;
  const beams = await model.tokenize(drafts.filter((draft) => draft.model === name).map(({ text }) => text));
  // A model that left no draft ran to the limit. The others wrote an end token too.
  const tokens = beams.length === 0 ? SEARCH.question.maxTokens : 1 + Math.max(...beams.map(({ length }) => length));
  return { name, text: prompts.question + modelInput(question, "question"), tokens };
}
