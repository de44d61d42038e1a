import { FaithfulnessCheck } from "../../../server/src/summary/faithfulness/check.js";
import { detectMode } from "../../../server/src/summary/mode.js";
import { checkSummarizable } from "../../../server/src/summary/refusals.js";
import type { Bench } from "./bench.js";
import { printTable } from "../figures.js";
import { readProse } from "../rows.js";
import { QUESTION_SETS, readQuestions } from "./sets.js";

/** What needs no model: which real texts are refused, what `auto` takes them for, and how strict the filter is. */
export async function inputsSection({ options, lexicon }: Bench): Promise<void> {
  const isRefused = (text: string): boolean => {
    try {
      checkSummarizable(text, lexicon);
      return false;
    } catch {
      return true;
    }
  };
  const countsOf = (texts: string[]): number[] => [
    texts.length,
    texts.filter(isRefused).length,
    texts.filter((text) => detectMode(text) === "question").length,
  ];

  const questions = [...Object.keys(QUESTION_SETS), "meqsum", "rqe-clinical"].map((name) => {
    const examples = readQuestions(options, name);
    const faults = examples.filter(({ text, reference }) =>
      new FaithfulnessCheck(lexicon, text).faultOf(reference, "question"),
    );
    return [name, ...countsOf(examples.map(({ text }) => text)), faults.length];
  });
  const prose = ["pubmed-dev", "clinical-notes-dev"].map((name) => {
    return [name, ...countsOf(readProse(options.data, name).slice(0, options.limit)), ""];
  });
  printTable(
    "Refusals, modes and the filter",
    ["set", "texts", "refused", "taken for a question", "references that the filter would drop"],
    [...questions, ...prose],
    "People mend a drug's spelling or name its generic in a reference, and the filter allows a model neither.",
  );
}
