import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Assistant } from "../../server/src/assistant.js";
import { contextSection, realWordsSection } from "./search/context.js";
import { fitMistakesSection } from "./search/fit-mistakes.js";
import { fitRankerSection } from "./search/fit-ranker.js";
import { gapsSection } from "./search/clinical-gaps.js";
import { netspeakSection } from "./search/netspeak.js";
import { breakdownSection, modelsSection, rankSection } from "./search/ranks.js";
import { recipesSection } from "./search/recipes.js";
import { safetySection } from "./search/safety.js";
import { timeSection } from "./search/time.js";

export interface SearchBench {
  assistant: Assistant;
  data: string;
  threads: number;
  /** The most queries or texts to take from each set. */
  limit?: number;
  cache?: string;
}

/** Prints the figures of word search and of spelling in context, through the product's own int8 path. */
export async function run(options: Omit<Partial<SearchBench>, "assistant"> & { data: string; sections?: string[] }) {
  const {
    data,
    limit,
    cache,
    threads = 2,
    sections = Object.keys(SECTIONS).filter((name) => !ON_REQUEST.test(name)),
  } = options;
  const unknown = sections.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown) throw new Error(`Search has no section "${unknown}", only ${Object.keys(SECTIONS).join(", ")}.`);

  const home = mkdtempSync(join(tmpdir(), "ossicle-bench-"));
  const assistant = new Assistant({ root: join(import.meta.dirname, "../.."), home, device: "cpu", threads });
  try {
    for (const name of sections) await SECTIONS[name]({ assistant, data, threads, limit, cache });
  } finally {
    assistant.dispose();
    rmSync(home, { recursive: true });
  }
}

/** These need other adapters, or rewrite the weights that the product ships. */
const ON_REQUEST = /^recipes$|^fit-/;

const SECTIONS: Record<string, (bench: SearchBench) => Promise<void>> = {
  ranks: rankSection,
  models: modelsSection,
  breakdown: breakdownSection,
  netspeak: netspeakSection,
  recipes: recipesSection,
  gaps: gapsSection,
  safety: safetySection,
  context: contextSection,
  "real-words": realWordsSection,
  time: timeSection,
  "fit-ranker": fitRankerSection,
  "fit-mistakes": fitMistakesSection,
};
