import type { Bench } from "./bench.js";
import { QUESTION_SETS, readQuestions } from "./sets.js";
import { printScores, systemsOf } from "./systems.js";

/** The tables of He et al.: each model alone and each reranker, with and without spelling correction. */
export async function questionsSection(bench: Bench): Promise<void> {
  for (const [name, standing] of Object.entries(QUESTION_SETS)) {
    const examples = readQuestions(bench.options, name);
    const systems = [
      ...systemsOf(bench, await bench.write(examples, { correct: true })),
      ...systemsOf(bench, await bench.write(examples, { correct: false }), ", uncorrected"),
    ];
    const references = examples.map(({ reference }) => reference);
    const papers = systems.find((system) => system.name === "coverage")!;
    await printScores(`${name}: ${examples.length} questions, ${standing}`, references, systems, papers);
  }
}
