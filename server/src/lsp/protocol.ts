import type { Position, Range, TextEdit } from "vscode-languageserver";
import type { ModelGroup, Quotation } from "../assistant.js";

/** What `workspace/executeCommand` runs. Each takes one object as its argument. */
export const COMMANDS = {
  addWord: "ossicle.addWord",
  wordLists: "ossicle.wordLists",
  planFixes: "ossicle.planFixes",
  summarize: "ossicle.summarize",
  escape: "ossicle.escape",
  review: "ossicle.review",
  insertAbbreviationList: "ossicle.insertAbbreviationList",
  readingGrade: "ossicle.readingGrade",
  fill: "ossicle.fill",
  searchSelection: "ossicle.searchSelection",
  installModels: "ossicle.installModels",
  installGpu: "ossicle.installGpu",
  status: "ossicle.status",
  doctor: "ossicle.doctor",
} as const;

export const FIX_ALL_KIND = "source.fixAll.ossicle";

/** What Fix All would do to that version of a document. */
export interface PlannedFixes {
  version: number;
  edits: TextEdit[];
  wordsLeft: number;
}

/** Our extension runs this itself, since only it can write the settings. */
export const SWITCH_OFF_COMMAND = "ossicle.switchOffRule";

/** Notifications that go only to a client that sent `ExtensionOptions`. */
export const STATUS_NOTIFICATION = "ossicle/status";
export const COMPLETION_READY_NOTIFICATION = "ossicle/completionReady";

/** Our own extension sends this as `initializationOptions.extension`. It shows summaries and the status itself. */
export interface ExtensionOptions {
  trusted: boolean;
  /** The downloads that an earlier window has offered already. */
  offered: Download[];
}

/** A group of models, the one that word search can do without, or the judge of summaries. */
export type Download = ModelGroup | "optional" | "judge";

/** Among the settings, our extension sends under this key the names of those that the user has set. */
export const CHOSEN_SETTINGS = "$chosen";

export interface Status {
  /** The groups of models that are not installed, each with the size of its download. */
  missing: { group: ModelGroup; size: string }[];
  /** The size of ModernBERT's download, while word search lacks it. */
  optionalSize?: string;
  /** The size of the judge's download, while summaries have their other models and lack that one. */
  judgeSize?: string;
  offered: Download[];
  /** The size of the CUDA set-up's download, or why this platform has none. */
  gpuSetUp: { size: string } | { obstacle: string };
  /** Known once a model has been loaded. */
  device?: { device: string; reason: string; fellBack: boolean };
  /** Why no model can run. */
  problem?: string;
}

/** A wildcard that got no answer, because the models were still loading, would get one now. */
export interface CompletionReady {
  uri: string;
  position: Position;
  asked: boolean;
}

/** What `ossicle.review` answers. */
export interface Reviewed {
  /** Of the copy. */
  uri: string;
  changes: number;
  comments: number;
  /** The same in words, with what was not checked. */
  message: string;
}

export interface Selection {
  uri: string;
  range: Range;
}

export const NOTHING_TO_SUMMARIZE = "Select the text to summarize first.";

/** Sent before any draft is written, to whoever gave `ossicle.summarize` an `id`. */
export const WARNINGS_NOTIFICATION = "ossicle/summaryWarnings";

export interface SummaryWarnings {
  id: number | string;
  /** These open the result's `leftOut`. An empty list does not say that nothing is urgent. */
  warnings: Quotation[];
}

/** Which operator bare selected words stand for: `[a b]`, `#a` or `{a b}`. */
export const SEARCH_FORMS = ["choice", "synonym", "order"] as const;
export type SearchForm = (typeof SEARCH_FORMS)[number];

export interface SearchResult {
  text: string;
  probability: number;
}

export interface SearchAnswer {
  results: SearchResult[];
  /** Why words were withheld, or not ranked. */
  notice?: string;
}

/** The `data` of the error with which a command fails when its models are not installed. */
export interface ModelsMissing {
  missingModels: ModelGroup;
  /** The offer of the download is on the screen, so a second message would say nothing new. */
  offering: boolean;
}

/** Editors turn `[words](command:…)` in a notification into a link, and messages quote the user's text. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

export function formatPercent(probability: number): string {
  return probability < 0.005 ? "<1%" : `${Math.round(probability * 100)}%`;
}

/** Whether a selection is typed as `[a b]`, `#a` or `{a b}` already. */
export function isSearchOperator(selected: string): boolean {
  return /^(\[[^[\]]*\]|\{[^{}]*\}|#[^\s#]+)$/.test(selected);
}
