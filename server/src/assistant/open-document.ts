import { ProseDocument } from "../prose/document.js";
import { locatePlainText, plainText } from "../prose/plain-text.js";
import type { Span } from "../prose/span.js";
import { queryAround, wildcardAt } from "../prose/wildcards.js";
import type { Dialect } from "../lexicon/dialects.js";
import type { BriefFinding, Finding } from "../rules/finding.js";
import type { RuleSettings } from "../rules/selection.js";
import { readSelection, type SelectionForm } from "../search/selection.js";
import { isWordEnding } from "../search/word-endings.js";
import { answerQuery, type SearchAnswer, type SearchOptions } from "./answer-query.js";
import { DocumentAbbreviations } from "./document-abbreviations.js";
import { DocumentFindings } from "./document-findings.js";
import { type Fix, type FixPlan, planFixes } from "./fixes.js";
import { DOCUMENT_LIMIT_BYTES, documentTooLarge, isTooLongToSummarize, summaryTooLong } from "./limits.js";
import type { ModelHost } from "./model-host.js";
import type { Job, Scheduler, Urgency } from "./scheduler.js";
import type { SpellingResources, WordSources } from "./spelling-resources.js";
import type { SummaryOptions, SummaryResult } from "./summarize-text.js";

/** A text that is being worked on. An update costs nothing until something is asked, and then only what changed. */
export class OpenDocument {
  readonly abbreviations: DocumentAbbreviations;
  private parsed?: ProseDocument;
  /** Stands for this document in the scheduler, which must not keep its text alive. */
  private readonly identity = {};
  private readonly findings: DocumentFindings;
  private readonly spelling: SpellingResources;
  private readonly host: ModelHost;

  constructor(
    private readonly services: Services,
    private currentText: string,
    private readonly languageId: string,
    private readonly options: DocumentOptions,
  ) {
    ({ spelling: this.spelling, host: this.host } = services);
    this.findings = new DocumentFindings(services, { text: () => this.text, prose: () => this.prose() }, options);
    this.abbreviations = new DocumentAbbreviations(this.findings, {
      prose: () => this.prose(),
      job: (work) => this.job(work),
    });
  }

  get text(): string {
    return this.currentText;
  }

  update(newText: string): void {
    if (newText === this.currentText) return;
    this.services.scheduler.noteEdit();
    this.findings.edited(this.currentText, newText);
    this.currentText = newText;
  }

  /** The writer is looking at this document, so its background work goes before that of the others. */
  focus(): void {
    this.services.scheduler.visible = this.identity;
  }

  /** The findings in the text as it is when the promise settles. Past the size limit it rejects with a UserError. */
  check({ span, most, ...work }: Work & { span?: Span; most?: number } = {}): Promise<Finding[]> {
    return this.findings.whole(this.job(work), span, most);
  }

  /**
   * The same findings without their suggestions, and soon: a text in another language has thousands of unknown words.
   * Unless `isComplete`, some messages may lack their caution, which a call with more `newAdvice` brings.
   */
  checkBriefly({ newAdvice = ADVICE_BEFORE_FIRST_SQUIGGLE, ...work }: Work & { newAdvice?: number } = {}): Promise<{
    findings: BriefFinding[];
    isComplete: boolean;
  }> {
    return this.findings.brief(this.job(work), newAdvice);
  }

  /** The corrections that are safe to make unasked. */
  async fixes(work: Work = {}): Promise<Fix[]> {
    return (await this.fixPlan(work)).fixes;
  }

  async fixPlan(work: Work = {}): Promise<FixPlan> {
    return planFixes(await this.check(work));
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

  /** Undefined while its rule is off, and where there is no whole sentence. */
  readingGrade(work: Work = {}): Promise<number | undefined> {
    return this.findings.readingGrade(this.job(work));
  }

  /** Whether the `context` rule is on. */
  get checksContext(): boolean {
    return this.findings.checksContext;
  }

  /** Runs the second pass, which needs the search models. From then on, a check gives its findings and orders too. */
  readInContext(work: Work = {}): Promise<void> {
    return this.findings.runSecondPass(this.job(work), work.onProgress);
  }

  wildcardAt(offset: number, asked: boolean): Wildcard | undefined {
    const isEnding = (letters: string): boolean => isWordEnding(letters, this.spelling.speller.lexicon);
    return this.isTooLarge() ? undefined : wildcardAt(this.prose(), offset, asked, isEnding);
  }

  complete({ query, before, after, narrowing, span }: Wildcard, options: SearchOptions = {}): Promise<SearchAnswer> {
    const { dialect } = this.options;
    const document = this.text.slice(Math.max(0, span.start - SEARCH_REACH), span.end + SEARCH_REACH);
    return answerQuery(this.services, query, { dialect, before, after, narrowing, document, ...options });
  }

  /**
   * Answers selected words in their sentence: as `form` says, or else as their signs do, as in `[of with]`, `#word` or
   * `{a b c}`. Each result replaces the whole selection, and so keeps what was selected around the words.
   */
  async searchSelection(
    span: Span,
    { form, ...options }: SearchOptions & { form?: SelectionForm } = {},
  ): Promise<SearchAnswer> {
    const { words, operator, lead, trail } = readSelection(this.text, span, form);
    const { query, before, after } = queryAround(this.prose(), words, "*");
    const { dialect } = this.options;
    const answer = await answerQuery(this.services, query, { dialect, before, after, ...options }, operator);
    return { ...answer, results: answer.results.map((result) => ({ ...result, text: lead + result.text + trail })) };
  }

  /** A selection that cannot be summarized is refused before any model is looked for. */
  async summarize(span: Span, options: SummaryOptions = {}): Promise<SummaryResult> {
    const started = performance.now();
    const { text } = this;
    if (isTooLongToSummarize(text.slice(span.start, span.end))) throw summaryTooLong("The text");
    const plain = plainText(this.prose(), span);
    const selection = { text, plain, locate: locatePlainText(this.prose(), span) };
    const { summarizeText } = await import("./summarize-text.js");
    const { speller } = this.spelling;
    const fixesOf = async (): Promise<Fix[]> => {
      // The writer may have typed meanwhile, and the selection's offsets belong to the text as it was.
      const source = text === this.text ? this : this.snapshot(text);
      return source.fixesInPlainText(plain, span, options.signal);
    };
    const result = await this.services.scheduler.request(() =>
      summarizeText(speller, this.host, selection, fixesOf, options),
    );
    return { ...result, ms: Math.round(performance.now() - started) };
  }

  /** Safe fixes in `plain`, the stripped form of `span`. Only words that the document flags, so directives hold. */
  private async fixesInPlainText(plain: string, span: Span, signal?: AbortSignal): Promise<Fix[]> {
    const { context: options } = await this.findings.checking();
    const { findings } = await this.checkBriefly({ signal, newAdvice: 0 });
    const inSpan = findings.filter(({ start, end }) => start >= span.start && end <= span.end);
    const flagged = new Set(inSpan.filter(({ kind }) => kind === "spelling").map(({ word }) => word));
    const { speller } = this.spelling;
    return speller.check(plain, options).flatMap((finding) => {
      const fix = flagged.has(finding.word) ? speller.advise(plain, finding, options).fix : undefined;
      return fix === undefined ? [] : [{ start: finding.start, end: finding.end, text: fix }];
    });
  }

  private snapshot(text: string): OpenDocument {
    return new OpenDocument(this.services, text, this.languageId, this.options);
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

  private job({ urgency = "asked", signal }: Work): Job {
    return { urgency, signal, owner: this.identity };
  }
}

export interface DocumentOptions extends WordSources {
  dialect?: Dialect;
  /** Which rules run besides spelling, dialect and context, and how severe each is. A later layer wins. */
  rules?: RuleSettings[];
}

export interface Work {
  /** By default, the writer has asked for it. */
  urgency?: Urgency;
  signal?: AbortSignal;
  /** Hears what share of the second pass is done. */
  onProgress?: (share: number) => void;
}

/** What all documents share. */
export interface Services {
  spelling: SpellingResources;
  host: ModelHost;
  scheduler: Scheduler;
}

export type Wildcard = NonNullable<ReturnType<typeof wildcardAt>>;

const LONGEST_DRUG_NAME = 64;
const ADVICE_BEFORE_FIRST_SQUIGGLE = 50;
/** In characters to either side of a star: about the length of an article. */
const SEARCH_REACH = 30_000;
