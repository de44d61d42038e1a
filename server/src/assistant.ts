import { join } from "node:path";
import { type DoctorReport, examine } from "./assistant/doctor.js";
import { defaultHome } from "./assistant/folders.js";
import { ModelHost, type ModelSettings } from "./assistant/model-host.js";
import { type DocumentOptions, OpenDocument, type Services } from "./assistant/open-document.js";
import type { OpenWordDocument } from "./assistant/open-word-document.js";
import type { Review, ReviewOptions } from "./assistant/review.js";
import { Scheduler } from "./assistant/scheduler.js";
import { SpellingResources, type WordScope } from "./assistant/spelling-resources.js";
import type { SummaryOptions, SummaryResult } from "./assistant/summarize-text.js";
import { answerQuery, type SearchAnswer, type SearchOptions, type SearchResult } from "./assistant/answer-query.js";
import type { DeviceStatus } from "./inference/device.js";
import type { GpuInstallOptions } from "./inference/gpu/install.js";
import { gpuUnsupportedReason } from "./inference/gpu/wheels.js";
import type { ModelGroup } from "./inference/manifest.js";
import type { ModelStore } from "./inference/store/model-store.js";
import type { ImportCounts } from "./rules/spelling/aliases/import-aliases.js";
import type { Speller } from "./rules/spelling/speller.js";

/** The one facade behind the language server, the command line and the benchmarks. It loads nothing until asked. */
export class Assistant {
  private readonly root: string;
  private readonly spelling: SpellingResources;
  private readonly host: ModelHost;
  private readonly services: Services;

  constructor({ root, home, speller, onStatusChange, onWordListError, ...settings }: AssistantOptions) {
    this.root = root;
    this.spelling = new SpellingResources(
      join(root, "dist", "lexicon"),
      home || defaultHome(),
      onWordListError,
      speller,
    );
    this.host = new ModelHost(root, settings, onStatusChange);
    this.services = { spelling: this.spelling, host: this.host, scheduler: new Scheduler() };
  }

  /** Replaces the model settings, and tells whether one has changed. Only then are loaded models dropped. */
  configure(settings: ModelSettings): boolean {
    return this.host.configure(settings);
  }

  dispose(): void {
    this.host.dispose();
  }

  open(text: string, languageId: string, options: DocumentOptions = {}): OpenDocument {
    return new OpenDocument(this.services, text, languageId, options);
  }

  async openWord(path: string, options: DocumentOptions = {}): Promise<OpenWordDocument> {
    const { OpenWordDocument } = await import("./assistant/open-word-document.js");
    return OpenWordDocument.open(this.services, path, options, {});
  }

  async review(path: string, options: ReviewOptions = {}): Promise<Review> {
    const { review } = await import("./assistant/review.js");
    return review(this.services, path, options);
  }

  wordListPath(scope: WordScope, workspaceRoot?: string): string {
    return this.spelling.wordListPath(scope, workspaceRoot);
  }

  addWord(word: string, scope: WordScope, workspaceRoot?: string): Promise<void> {
    return this.spelling.addWord(word, scope, workspaceRoot);
  }

  /** Forgets the word lists and dictionaries that were read. Open documents see the new ones at their next check. */
  reloadWordLists(): void {
    this.spelling.reloadWordLists();
  }

  async importAliases(dumpPath: string, onProgress: AliasProgress = () => {}): Promise<ImportCounts> {
    const { importAliases } = await import("./rules/spelling/aliases/import-aliases.js");
    const counts = await importAliases(dumpPath, this.spelling.home, onProgress);
    this.spelling.reloadAliases();
    return counts;
  }

  /** Answers a query, which is plain text and never markup. */
  async fill(query: string, options: SearchOptions = {}): Promise<SearchAnswer & { ms: number }> {
    const started = performance.now();
    const answer = await answerQuery(this.services, query, options);
    return { ...answer, ms: Math.round(performance.now() - started) };
  }

  summarize(
    text: string,
    options: SummaryOptions & DocumentOptions & { languageId?: string } = {},
  ): Promise<SummaryResult> {
    const document = this.open(text, options.languageId ?? "plaintext", options);
    return document.summarize({ start: 0, end: text.length }, options);
  }

  get models(): ModelStore {
    return this.host.store;
  }

  /** Throws what using the group would throw for want of its models or the runtime, and loads nothing. */
  requireModels(group: ModelGroup): void {
    this.host.requireInstalled(group);
  }

  isWarm(group: ModelGroup): boolean {
    return this.host.isWarm(group);
  }

  warm(group: ModelGroup): Promise<void> {
    return this.host.warm(group);
  }

  /** Has the group loaded afresh once it is idle, so that a model that was added takes part. */
  reloadModels(group: ModelGroup): void {
    this.host.reload(group);
  }

  /** Resolves to false where all was in place. */
  async installGpu(options: GpuInstallOptions = {}): Promise<boolean> {
    const { installGpu } = await import("./inference/gpu/install.js");
    if (options.from === undefined && !gpuUnsupportedReason()) await this.host.requireRuntime(options.signal);
    const hasChanged = await installGpu(this.host.storeFolder, this.root, { ...options, proxy: this.host.proxy });
    // A process that is running has chosen its device already.
    if (hasChanged) this.host.restart();
    return hasChanged;
  }

  /** Resolves to false where there was nothing to remove. */
  async removeGpu(): Promise<boolean> {
    const { removeGpu } = await import("./inference/gpu/install.js");
    this.host.restart();
    return removeGpu(this.host.storeFolder);
  }

  /** The device in use, once a model has loaded, and why no model can run where that is so. Asking starts nothing. */
  status(): { device?: DeviceStatus; runtimeProblem?: string } {
    return { device: this.host.device(), runtimeProblem: this.host.runtimeProblem() };
  }

  /** Tries each part, the runtime included, and reports what it finds. */
  doctor(): Promise<DoctorReport> {
    return examine(this.spelling, this.host);
  }
}

export interface AssistantOptions extends ModelSettings {
  /** The package's folder, which holds `dist/` and `models/`. */
  root: string;
  /** Holds the user's word list and aliases. */
  home?: string;
  /** Stands in for the one that reads the compiled lexicon, so that markup can be tried apart from any real word. */
  speller?: Speller;
  /** Called when models load or unload, or the device changes. */
  onStatusChange?: () => void;
  /** With this, a word list, dictionary or alias index that cannot be read is left out. Without it, a check fails. */
  onWordListError?: (error: Error) => void;
}

type AliasProgress = (bytesRead: number, bytesTotal: number) => void;

export { DIALECTS, MODEL_GROUPS, RERANKERS, SEARCH_MODELS, SUMMARY_MODES } from "./assistant/choices.js";
export {
  DOCUMENT_LIMIT_BYTES,
  documentTooLarge,
  isTooLongToSummarize,
  SUMMARY_LIMIT_CHARACTERS,
  summaryTooLong,
} from "./assistant/limits.js";
export {
  type Choices,
  CONFIGURATION_FILE,
  type Place,
  requireRules,
  type ResolvedOptions,
  resolveOptions,
  wordListFolder,
} from "./assistant/configuration/resolve-options.js";
export { ruleLevelSchemas } from "./assistant/configuration/rule-levels.js";
export { ModelsUnavailableError, RuntimeUnusableError } from "./assistant/model-host.js";
export { applyFixes, describeWordsLeft, type Fix } from "./assistant/fixes.js";
export { WORKSPACE_WORD_LIST } from "./assistant/spelling-resources.js";
export { describeReview } from "./assistant/describe-review.js";
export { isWordFile } from "./assistant/word-files.js";
export { hasWordExtension } from "./prose/word/file-names.js";
export { type Device, DEVICES } from "./inference/device.js";
export { gpuDownloadBytes, gpuUnsupportedReason } from "./inference/gpu/wheels.js";
export {
  erasureQuestion,
  labelledQuotation,
  SUMMARY_CAUTION,
  summaryWithWarnings,
  warningsIn,
} from "./assistant/summary-wording.js";
export { formatBytes } from "./inference/store/format-bytes.js";
export { escapeAs } from "./prose/escape.js";
export { LANGUAGE_IDS, languageForPath, UNKNOWN_LANGUAGE } from "./prose/languages.js";
export { FAMILIES } from "./rules/families.js";
export { ruleById, RULES } from "./rules/registry.js";
export { SEVERITIES, type Severity, type Suggestion } from "./rules/rule.js";
export { EDITOR_RULES, RULE_LEVELS, RULE_NAMES, type RuleSettings, spellingFamiliesAt } from "./rules/selection.js";
export { InferenceError } from "./inference/inference-error.js";
export { TooLargeError, UserError } from "./user-error.js";
export type { Quotation } from "./assistant/summarize-text.js";
export type { AbbreviationDefinition } from "./assistant/document-abbreviations.js";
export type { Wildcard } from "./assistant/open-document.js";
export type { InstallProgress, ModelListing } from "./inference/store/model-store.js";
export { type Span, touches } from "./prose/span.js";
export type { Dialect } from "./lexicon/dialects.js";
export type { BriefFinding, Finding } from "./rules/finding.js";
export type { Urgency } from "./assistant/scheduler.js";
export type { DeviceStatus, DoctorReport, DocumentOptions, ModelGroup, ModelSettings, OpenDocument };
export type { GpuInstallOptions, SearchOptions, SearchResult, SummaryOptions, SummaryResult, WordScope };
