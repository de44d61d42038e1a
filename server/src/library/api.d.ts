// The library's public types. The build ships this file as it is, so it imports nothing.

/** Loads the lexicon and the user's word list. Models load at their first use, and nothing is ever downloaded. */
export declare function createAssistant(options?: AssistantOptions): Promise<Assistant>;

export interface AssistantOptions {
  /** Flags the other dialect's forms. By default both are accepted. */
  dialect?: "any" | "en-US" | "en-GB";
  /** Families or rules to add, as `--rules` names them, or a level for each. */
  rules?: string | readonly string[] | Readonly<Record<string, "on" | "off" | Severity>>;
  /** Words and phrases to accept, besides those in the user's word list. */
  words?: readonly string[];
  /** The folder of the user's word list and aliases. By default `OSSICLE_HOME`, or the platform's folder. */
  home?: string;
  /** The folder of the models. By default `OSSICLE_MODELS`, or the platform's cache folder. */
  modelStore?: string;
  device?: "auto" | "cpu" | "cuda" | "dml" | "coreml" | "webgpu";
}

/** Calls may overlap. Each one that fails rejects with an {@link OssicleError}. */
export interface Assistant {
  /** The findings, in the order of the text. */
  check(text: string, options?: CheckOptions): Promise<Finding[]>;
  /** The text with the corrections that are safe, and no others. */
  fix(text: string, options?: TextOptions): Promise<string>;
  /** The words that fit the operator in `query`, such as `a history of * failure`. It needs the search models. */
  fill(query: string, options?: FillOptions): Promise<FillResult>;
  /** It needs the summary models. Show `leftOut` beside the summary. */
  summarize(text: string, options?: SummarizeOptions): Promise<Summary>;
  /** Ends the model processes, so that the program can exit, and rejects the calls that are under way. */
  dispose(): void;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface TextOptions extends CallOptions {
  /** The markup, as `--language` names it. By default `plaintext`. */
  languageId?: string;
}

export interface CheckOptions extends TextOptions {
  /** Also reads each sentence with the search models. */
  context?: boolean;
}

export interface FillOptions extends CallOptions {
  /** How many results, from 1 to 100. By default 10. */
  top?: number;
}

export interface SummarizeOptions extends TextOptions {
  mode?: "auto" | "question" | "prose";
  /** Whether clear misspellings are corrected in what the models read. They are by default. */
  correct?: boolean;
}

export type Severity = "error" | "warning" | "information" | "hint";

/** In UTF-16 units, as `String.prototype.slice` counts. */
export interface Span {
  start: number;
  end: number;
}

export interface Finding extends Span {
  /** Both count from 1. */
  line: number;
  column: number;
  /** The text of the span. */
  word: string;
  /** The rule's family, such as `spelling` or `medication`. A later release may add others. */
  kind: string;
  rule: string;
  message: string;
  /** Best first. They are for a person to choose from: one may be another drug. */
  suggestions: string[];
  /** Only where it is safe to apply with nobody looking. */
  fix?: string;
  /** Other places that bear on it. */
  related?: (Span & { message: string })[];
}

export interface FillResult {
  results: { text: string; probability: number }[];
  /** Why words were withheld, or not ranked. */
  notice?: string;
  ms: number;
}

export interface Summary {
  summary: string;
  mode: "question" | "prose";
  /** What matters and is not in the summary, most important first. It may miss something urgent. */
  leftOut: Quotation[];
  corrections: { from: string; to: string }[];
  notice?: string;
  ms: number;
}

export interface Quotation extends Span {
  /** As typed. */
  text: string;
  /** The same words without their markup, where they have any. */
  plain?: string;
  reason: "warning" | "request" | "diagnosis" | "plan" | "medication" | "result" | "caveat";
}

/** Go by `code`. The message is for people, and may change. */
export interface OssicleError extends Error {
  code: ErrorCode;
}

export type ErrorCode =
  /** An argument or option of the wrong type, or with a value that there is not. */
  | "OSSICLE_INVALID_ARGUMENT"
  /** The text or query cannot be worked on, as when a query has no operator. */
  | "OSSICLE_INPUT_REFUSED"
  /** The text is past 20 MB, or past 20,000 characters for a summary. */
  | "OSSICLE_TOO_LARGE"
  /** A word list, or a file of Ossicle's own, cannot be read. */
  | "OSSICLE_FILE_UNREADABLE"
  /** The models are not installed, or this build has no runtime for them. */
  | "OSSICLE_MODELS_UNAVAILABLE"
  /** The model process failed. The next call starts another. */
  | "OSSICLE_MODEL_FAILED"
  | "OSSICLE_DISPOSED"
  /** The call's signal was aborted. As in Node, the error's name is `AbortError`, and its cause the signal's reason. */
  | "ABORT_ERR";
