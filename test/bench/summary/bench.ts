import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import writeFileAtomic from "write-file-atomic";
import { applyFixes, Assistant } from "../../../server/src/assistant.js";
import { beforeFixes } from "../../../server/src/assistant/summarize-text.js";
import { summaryLexicon } from "../../../server/src/assistant/summary-lexicon.js";
import { Inference } from "../../../server/src/inference/inference.js";
import type { LanguageModel } from "../../../server/src/inference/language-model.js";
import { furtherAdapters, type ModelSpec } from "../../../server/src/inference/manifest.js";
import type { Span } from "../../../server/src/prose/span.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import type { Draft, Mode } from "../../../server/src/summary/candidate.js";
import { type Choice, chooseSummary, type Reranker } from "../../../server/src/summary/choose.js";
import { adapterFor, SEARCH } from "../../../server/src/summary/drafts.js";
import { BEAMS, runEnsemble } from "../../../server/src/summary/ensemble.js";
import { judgeDrafts } from "../../../server/src/summary/judge.js";
import { chooseMode } from "../../../server/src/summary/mode.js";
import { type TaggedWord, tagWords } from "../../../server/src/summary/salience/tagger.js";
import { withVitalSentences } from "../../../server/src/summary/salience/vital-sentences.js";
import { textToSummarize } from "../../../server/src/summary/summarize.js";
import type { Example } from "./sets.js";

export interface BenchOptions {
  data: string;
  /** The most texts to take from each set. */
  limit?: number;
  /** A folder that keeps the tags and drafts between runs. Empty it after a change to the code that writes them. */
  cache?: string;
  threads?: number;
}

/** A text once it is corrected and tagged. */
export interface Reading {
  text: string;
  words: TaggedWord[];
  mode: Mode;
  /** A stretch of the corrected text, as it was typed. */
  asTyped(span: Span): string;
}

/** An example with all that the models wrote for it. */
export type Written<Given = Example> = Given & Reading & { drafts: Draft[] };

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The product's own parts, with the models' drafts kept so that no text is written for twice. */
export class Bench {
  readonly lexicon = summaryLexicon(new Speller(join(ROOT, "dist", "lexicon")));
  readonly threads: number;
  readonly assistant: Assistant;
  readonly inference: Inference;
  /** Stands in for the user's home, whose word list must not move a figure, and for a cache that was not asked for. */
  private readonly scratch = mkdtempSync(join(tmpdir(), "ossicle-bench-"));
  private readonly hashes = new Map<string, string>();

  constructor(readonly options: BenchOptions) {
    const threads = (this.threads = options.threads ?? 2);
    this.assistant = new Assistant({ root: ROOT, home: this.scratch, device: "cpu", threads });
    this.inference = new Inference({ store: this.assistant.models, root: ROOT, device: "cpu", threads });
  }

  /** The models that write. */
  get specs(): ModelSpec[] {
    return this.assistant.models.specs("summary").filter(({ isJudge }) => !isJudge);
  }

  async correct(text: string): Promise<string> {
    return applyFixes(text, await this.assistant.open(text, "plaintext").fixes());
  }

  /** The mode is the one that `auto` picks, so that its mistakes count. */
  async read(typed: string, { correct } = { correct: true }): Promise<Reading> {
    const fixes = correct ? await this.assistant.open(typed, "plaintext").fixes() : [];
    const text = applyFixes(typed, fixes);
    const spec = this.assistant.models.specsToLoad("summary").find(({ hasTagger }) => hasTagger)!;
    const tags = await this.cached(spec, "tagger-adapter", text, (model) => tagWords(model, this.lexicon, text));
    const words = withVitalSentences(text, tags);
    const asTyped = (span: Span): string => {
      const { start, end } = beforeFixes(span, fixes);
      return typed.slice(start, end);
    };
    return { text, words, mode: chooseMode(text, words), asTyped };
  }

  async write<Given extends { text: string }>(examples: Given[], how = { correct: true }): Promise<Written<Given>[]> {
    const written: Written<Given>[] = [];
    for (const example of examples) {
      const reading = await this.read(example.text, how);
      const drafts = (await Promise.all(this.specs.map((spec) => this.draftsOf(spec, reading)))).flat();
      written.push({ ...example, ...reading, drafts: await this.judge(reading, drafts) });
      if (process.stderr.isTTY) process.stderr.write(`${written.length} of ${examples.length}\r`);
    }
    return written;
  }

  async judge({ text, mode }: { text: string; mode: Mode }, drafts: Draft[]): Promise<Draft[]> {
    const spec = this.assistant.models.specsToLoad("summary").find(({ isJudge }) => isJudge);
    if (!spec) throw new Error("The judge is not installed: run `ossicle models install summary`.");
    return this.cached(spec, "adapter", [text, mode, drafts], (judge) => judgeDrafts(judge, text, drafts, mode));
  }

  choose({ text, drafts, mode, words }: Written<object>, reranker: Reranker = "consensus"): Choice {
    return chooseSummary(this.lexicon, text, drafts, mode, reranker, words);
  }

  dispose(): void {
    this.inference.dispose();
    this.assistant.dispose();
    rmSync(this.scratch, { recursive: true });
  }

  private draftsOf(spec: ModelSpec, { text, words, mode }: Reading): Promise<Draft[]> {
    const input = textToSummarize(text, words, mode);
    const tuned = adapterFor(spec, input, mode);
    const adapter = furtherAdapters(spec).some((kind) => kind === tuned) ? `${tuned}-adapter` : "adapter";
    return this.cached(spec, adapter, [spec.prompts[mode], SEARCH[mode], BEAMS, mode, input], async (model) => {
      return (await runEnsemble([model], this.lexicon, input, { mode })).drafts;
    });
  }

  /** A new adapter leaves what the others wrote as it was. */
  private async cached<Output>(
    spec: ModelSpec,
    adapter: string,
    input: unknown,
    work: (model: LanguageModel) => Promise<Output>,
  ): Promise<Output> {
    const file = join(spec.folder, `${adapter}.onnx`);
    if (!this.hashes.has(file)) this.hashes.set(file, sha256(readFileSync(file)));
    const folder = join(this.options.cache ?? this.scratch, spec.name, adapter);
    const path = join(folder, `${sha256(JSON.stringify([spec.weights.sha256, this.hashes.get(file), input]))}.json`);
    if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));

    const output = await this.inference.use("summary", (models) =>
      work(models.find((model) => model.spec.name === spec.name)!),
    );
    mkdirSync(folder, { recursive: true });
    await writeFileAtomic(path, JSON.stringify(output));
    return output;
  }
}

function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
