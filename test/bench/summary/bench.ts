import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import writeFileAtomic from "write-file-atomic";
import { applyFixes, Assistant } from "../../../server/src/assistant.js";
import { Inference } from "../../../server/src/inference/inference.js";
import type { ModelSpec } from "../../../server/src/inference/manifest.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import type { Draft, Mode } from "../../../server/src/summary/candidate.js";
import { SEARCH } from "../../../server/src/summary/drafts.js";
import { BEAMS, runEnsemble } from "../../../server/src/summary/ensemble.js";
import { detectMode } from "../../../server/src/summary/mode.js";
import { STATEMENT_STYLES } from "../../../server/src/summary/statement-model.js";
import type { Example } from "./sets.js";

export interface BenchOptions {
  data: string;
  /** The most texts to take from each set. */
  limit?: number;
  /** A folder that keeps the drafts between runs. Empty it after a change to the code that writes them. */
  cache?: string;
  threads?: number;
}

/** An example with all that the models wrote for it. */
export interface Written extends Example {
  mode: Mode;
  drafts: Draft[];
}

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The product's own parts, with the models' drafts kept so that no text is written for twice. */
export class Bench {
  readonly lexicon = new Speller(join(ROOT, "dist", "lexicon")).lexicon;
  readonly threads: number;
  readonly assistant: Assistant;
  readonly inference: Inference;
  /** Stands in for the user's home, whose word list must not move a figure, and for a cache that was not asked for. */
  private readonly scratch = mkdtempSync(join(tmpdir(), "ossicle-bench-"));
  private readonly fingerprints = new Map<string, string>();

  constructor(readonly options: BenchOptions) {
    const threads = (this.threads = options.threads ?? 2);
    this.assistant = new Assistant({ root: ROOT, home: this.scratch, device: "cpu", threads });
    this.inference = new Inference({ store: this.assistant.models, root: ROOT, device: "cpu", threads });
  }

  get specs(): ModelSpec[] {
    return this.assistant.models.specs("summary");
  }

  async correct(text: string): Promise<string> {
    return applyFixes(text, await this.assistant.open(text, "plaintext").fixes());
  }

  /** The mode is the one that `auto` picks, so that its mistakes count. */
  async write(examples: Example[], { correct }: { correct: boolean }): Promise<Written[]> {
    const written: Written[] = [];
    for (const example of examples) {
      const text = correct ? await this.correct(example.text) : example.text;
      const mode = detectMode(text);
      const drafts = (await Promise.all(this.specs.map((spec) => this.draftsOf(spec, text, mode)))).flat();
      written.push({ ...example, text, mode, drafts });
      if (process.stderr.isTTY) process.stderr.write(`${written.length} of ${examples.length}\r`);
    }
    return written;
  }

  dispose(): void {
    this.inference.dispose();
    this.assistant.dispose();
    rmSync(this.scratch, { recursive: true });
  }

  private async draftsOf(spec: ModelSpec, text: string, mode: Mode): Promise<Draft[]> {
    const folder = join(this.options.cache ?? this.scratch, "drafts", spec.name);
    // Prose is written with the adapter off, so a new adapter leaves its drafts as they were.
    const model = [spec.weights.sha256, spec.prompts[mode], mode === "question" && this.fingerprintOf(spec)];
    const path = join(
      folder,
      `${sha256(JSON.stringify([model, SEARCH[mode], mode === "prose" && STATEMENT_STYLES, BEAMS, mode, text]))}.json`,
    );
    if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));

    const { drafts } = await this.inference.use("summary", (models) => {
      const alone = models.filter((each) => each.spec.name === spec.name);
      return runEnsemble(alone, this.lexicon, text, { mode });
    });
    mkdirSync(folder, { recursive: true });
    await writeFileAtomic(path, JSON.stringify(drafts));
    return drafts;
  }

  private fingerprintOf({ name, folder }: ModelSpec): string {
    if (!this.fingerprints.has(name)) {
      const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
      const hashes = files.map((file) => sha256(readFileSync(join(folder, file.name))));
      this.fingerprints.set(name, hashes.sort().join());
    }
    return this.fingerprints.get(name)!;
  }
}

function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
