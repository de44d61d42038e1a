import { Bench, type BenchOptions } from "./summary/bench.js";
import { conclusionsSection } from "./summary/conclusions.js";
import { inputsSection } from "./summary/inputs.js";
import { inventionsSection } from "./summary/inventions.js";
import { questionsSection } from "./summary/questions.js";
import { quotationsSection } from "./summary/quotations.js";
import { relationsSection, tuneFilterSection } from "./summary/relations.js";
import { timeSection } from "./summary/time.js";
import { truthSection, tuneTruthSection } from "./summary/truth.js";
import { tuneJudgedSection, tuneProseSection, tuneQuestionsSection } from "./summary/tune.js";
import { tuneDoubtSection } from "./summary/tune-doubt.js";
import { tuneQuotationsSection } from "./summary/tune-quotations.js";

/** Prints the figures of summaries. Each model writes once for each text, and every reranker reads those drafts. */
export async function run(options: BenchOptions & { sections?: string[] }): Promise<void> {
  const names = options.sections ?? Object.keys(SECTIONS).filter((name) => !name.startsWith("tune"));
  const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown) throw new Error(`Summaries have no section "${unknown}", only ${Object.keys(SECTIONS).join(", ")}.`);

  const bench = new Bench(options);
  try {
    for (const name of names) await SECTIONS[name](bench);
  } finally {
    bench.dispose();
  }
}

const SECTIONS: Record<string, (bench: Bench) => Promise<void>> = {
  inputs: inputsSection,
  questions: questionsSection,
  quotations: quotationsSection,
  conclusions: conclusionsSection,
  inventions: inventionsSection,
  relations: relationsSection,
  truth: truthSection,
  time: timeSection,
  "tune-filter": tuneFilterSection,
  "tune-truth": tuneTruthSection,
  "tune-questions": tuneQuestionsSection,
  "tune-judged": tuneJudgedSection,
  "tune-doubt": tuneDoubtSection,
  "tune-prose": tuneProseSection,
  "tune-quotations": tuneQuotationsSection,
};
