import { ProseDocument } from "../prose/document.js";
import { plainText } from "../prose/plain-text.js";
import type { Span } from "../prose/span.js";
import { queryAround, wildcardAt } from "../prose/wildcards.js";
import { DocumentCheck } from "../rules/spelling/document-check.js";
import type { Dialect } from "../lexicon/dialects.js";
import type { CheckOptions, Finding } from "../rules/spelling/finding.js";
import type { Speller } from "../rules/spelling/speller.js";
import { answerQuery, type SearchOptions, type SearchResult } from "./answer-query.js";
import type { ContextPass, ContextResult } from "../rules/context/context-pass.js";
import type { Fix } from "./fixes.js";
import { DOCUMENT_LIMIT_BYTES, documentTooLarge, SUMMARY_LIMIT_CHARACTERS, summaryTooLong } from "./limits.js";
import type { ModelHost } from "./model-host.js";
import type { SpellingResources, WordSources } from "./spelling-resources.js";
import type { SummaryOptions, SummaryResult } from "./summarize-text.js";

/** A text that is being worked on. An update costs nothing until something is asked, and then only what changed. */
export class OpenDocument {
  private parsed?: ProseDocument;
  private checker?: Checker;
  private contextPass?: ContextPass;

  constructor(
    private readonly spelling: SpellingResources,
    private readonly host: ModelHost,
    private currentText: string,
    private readonly languageId: string,
    private readonly options: DocumentOptions,
  ) {}

  get text(): string {
    return this.currentText;
  }

  update(newText: string): void {
    this.currentText = newText;
  }

  /** The findings in the text as it is when the promise settles. Past the size limit it rejects with a UserError. */
  async check(signal?: AbortSignal): Promise<Finding[]> {
    for (;;) {
      const { check, version } = await this.currentChecker();
      const { text } = this.prose();
      const findings = await check.findingsAsync(signal);
      if (text === this.text && version === this.spelling.version) return findings;
    }
  }

  /** For a finding of the last check. */
  advise(finding: Finding): Advice {
    const document = this.prose();
    const options = { dialect: this.options.dialect, accepted: [] };
    return (this.checker?.check ?? new DocumentCheck(this.spelling.speller, document, options)).advise(finding);
  }

  /** The corrections that are safe to make unasked. */
  async fixes(signal?: AbortSignal): Promise<Fix[]> {
    return (await this.check(signal)).flatMap((finding) => {
      const { fix } = this.advise(finding);
      return fix === undefined ? [] : [{ start: finding.start, end: finding.end, text: fix }];
    });
  }

  /** The generic name of the drug whose name is at `offset`. */
  genericNameAt(offset: number): (Span & { word: string; generic: string }) | undefined {
    const from = Math.max(0, offset - LONGEST_DRUG_NAME);
    for (const { 0: word, index } of this.text.slice(from, offset + LONGEST_DRUG_NAME).matchAll(/[\p{L}\p{M}]+/gu)) {
      const start = from + index;
      if (offset < start || offset > start + word.length) continue;
      const generic = this.spelling.speller.lexicon.genericName(word);
      return generic === undefined ? undefined : { start, end: start + word.length, word, generic };
    }
    return undefined;
  }

  /** The second pass, which needs the search models. It too answers for the text as it is when it settles. */
  async checkContext(signal?: AbortSignal): Promise<ContextResult> {
    this.host.requireInstalled("search");
    const { ContextPass } = await import("../rules/context/context-pass.js");
    this.contextPass ??= new ContextPass(this.host);
    for (;;) {
      const { options } = await this.currentChecker();
      const findings = await this.check(signal);
      const document = this.prose();
      const firstPass = { document, findings, options, advise: (finding: Finding) => this.advise(finding) };
      const { text } = document;
      const isStale = (): boolean => text !== this.text;
      const result = await this.contextPass.run(firstPass, this.spelling.speller.lexicon, isStale, signal);
      if (result && !isStale()) return result;
    }
  }

  wildcardAt(offset: number, asked: boolean): Wildcard | undefined {
    return this.isTooLarge() ? undefined : wildcardAt(this.prose(), offset, asked);
  }

  complete({ query, before, after, narrowing }: Wildcard, options: SearchOptions = {}): Promise<SearchResult[]> {
    const { dialect } = this.options;
    return answerQuery(this.spelling, this.host, query, { dialect, before, after, narrowing, ...options });
  }

  /** Answers a selection such as `[of with]`, `#word` or `{a b c}` in its sentence, or `operator` in its place. */
  async searchSelection(
    span: Span,
    { operator, ...options }: SearchOptions & { operator?: string } = {},
  ): Promise<SearchResult[]> {
    const { query, before, after } = queryAround(this.prose(), span, operator);
    return answerQuery(this.spelling, this.host, query, { dialect: this.options.dialect, before, after, ...options });
  }

  /** A selection that cannot be summarized is refused before any model is looked for. */
  async summarize(span: Span, options: SummaryOptions = {}): Promise<SummaryResult> {
    const started = performance.now();
    if (span.end - span.start > SUMMARY_LIMIT_CHARACTERS) throw summaryTooLong("The text");
    const plain = plainText(this.prose(), span);
    const { text } = this;
    const { summarizeText } = await import("./summarize-text.js");
    const { speller } = this.spelling;
    const fixesOf = async (): Promise<Fix[]> => {
      // The writer may have typed meanwhile, and the selection's offsets belong to the text as it was.
      const source = text === this.text ? this : this.snapshot(text);
      return source.fixesInPlainText(plain, span, options.signal);
    };
    const result = await summarizeText(speller.lexicon, this.host, plain, fixesOf, options);
    return { ...result, ms: Math.round(performance.now() - started) };
  }

  /** Safe fixes in `plain`, the stripped form of `span`. Only words that the document flags, so directives hold. */
  private async fixesInPlainText(plain: string, span: Span, signal?: AbortSignal): Promise<Fix[]> {
    const { options } = await this.currentChecker();
    const inSpan = (await this.check(signal)).filter(({ start, end }) => start >= span.start && end <= span.end);
    const flagged = new Set(inSpan.filter(({ kind }) => kind === "spelling").map(({ word }) => word));
    const { speller } = this.spelling;
    return speller.check(plain, options).flatMap((finding) => {
      const fix = flagged.has(finding.word) ? speller.advise(plain, finding, options).fix : undefined;
      return fix === undefined ? [] : [{ start: finding.start, end: finding.end, text: fix }];
    });
  }

  private snapshot(text: string): OpenDocument {
    return new OpenDocument(this.spelling, this.host, text, this.languageId, this.options);
  }

  private isTooLarge(): boolean {
    // Counting units rather than bytes costs nothing at a keystroke, and errs on the side of checking.
    return this.text.length > DOCUMENT_LIMIT_BYTES;
  }

  private prose(): ProseDocument {
    if (this.isTooLarge()) throw documentTooLarge("This document");
    this.parsed ??= new ProseDocument(this.text, this.languageId);
    if (this.parsed.text !== this.text) this.parsed.update(this.text);
    return this.parsed;
  }

  private async currentChecker(): Promise<Checker> {
    const { version } = this.spelling;
    if (this.checker?.version !== version) {
      const options = { dialect: this.options.dialect, accepted: await this.spelling.acceptedWords(this.options) };
      const document = this.prose();
      // Other lists give other findings and suggestions.
      this.contextPass?.forgetOrders();
      this.checker = { version, options, check: new DocumentCheck(this.spelling.speller, document, options) };
    }
    return this.checker;
  }
}

export interface DocumentOptions extends WordSources {
  dialect?: Dialect;
}

export type Advice = ReturnType<Speller["advise"]>;
export type Wildcard = NonNullable<ReturnType<typeof wildcardAt>>;

interface Checker {
  /** The version of the word lists that it was made with. */
  version: number;
  options: CheckOptions;
  check: DocumentCheck;
}

const LONGEST_DRUG_NAME = 64;
