// Launch, throughput, keystrokes, memory and limits, through the built command wherever a user would wait for it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Assistant } from "../../server/src/assistant.js";
import { readProse, readRows } from "./rows.js";
import { busy } from "./speed/busy.js";
import { limits } from "./speed/limits.js";
import { memory } from "./speed/memory.js";
import { release } from "./speed/release.js";
import { keystroke, launch, throughput } from "./speed/time.js";
import { type Bench, ROOT, TYPO } from "./speed/bench.js";

const SECTIONS = { launch, throughput, keystroke, busy, release, memory, limits };

/** With `limit`, that many kilobytes stand for a megabyte, and the largest inputs are left out. */
export async function run(options: {
  data: string;
  limit?: number;
  sections?: string[];
  threads?: number;
  baseline?: string;
}) {
  const { data, limit, sections, threads = 2, baseline } = options;
  const folder = mkdtempSync(join(tmpdir(), "ossicle-speed-"));
  const assistant = new Assistant({ root: ROOT, home: folder });
  try {
    const megabyte = Math.min(1e6, (limit ?? Infinity) * 1000);
    const questions = readRows<{ question: string }>(data, "summaries/liveqa-dev.jsonl");
    const bench: Bench = {
      root: ROOT,
      baseline: baseline && resolve(baseline),
      folder,
      assistant,
      threads,
      isTrial: limit !== undefined,
      megabyte,
      // The notes come to 0.6 MB. Abstracts fill the rest, since repeated text would flatter every cache.
      notes: [...readProse(data, "clinical-notes-dev"), ...readProse(data, "pubmed-dev")]
        .join("\n\n")
        .slice(0, megabyte - TYPO.length)
        .concat(TYPO),
      papers: readProse(data, "pmc-trials-train").join("\n\n"),
      questions: questions.slice(0, Math.min(limit ?? 10, 10)).map(({ question }) => question),
    };
    const medicalList = resolve(ROOT, "node_modules/@cspell/dict-medicalterms/cspell-ext.json");
    writeFileSync(join(folder, "cspell.json"), JSON.stringify({ import: [medicalList], maxNumberOfProblems: 1e9 }));
    for (const [name, section] of Object.entries(SECTIONS)) {
      if (!sections || sections.includes(name)) await section(bench);
    }
  } finally {
    assistant.dispose();
    rmSync(folder, { recursive: true, force: true });
  }
}
