import { setImmediate as nextTurn } from "node:timers/promises";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Assistant, ContextFinding, DocumentOptions, Finding, OpenDocument, Span } from "../assistant.js";
import { carryOver } from "./positions.js";
import type { Settings } from "./settings.js";

/** A document that the editor has open, with all that is known about it as it now stands. */
export class TrackedDocument {
  /** Real words that are wrong in their sentence. They outlive edits elsewhere, so that they do not flicker. */
  misplaced: ContextFinding[] = [];
  /** The suggestions for misspellings, in the order that their sentence favours. */
  reordered: (Span & { suggestions: string[] })[] = [];

  private revision = new AbortController();
  private checking?: Promise<Finding[]>;
  private opened!: Promise<{ open: OpenDocument; setup: DocumentSetup }>;
  private cautions = new Map<string, string | undefined>();
  private lastText: string;
  private isClosed = false;

  constructor(
    readonly text: TextDocument,
    private readonly assistant: Assistant,
    private readonly loadSetup: () => Promise<DocumentSetup>,
  ) {
    this.lastText = text.getText();
    this.reconfigure();
  }

  /** Aborts as soon as what is known now may no longer hold. */
  get outdated(): AbortSignal {
    return this.revision.signal;
  }

  edited(): void {
    const [before, after] = [this.lastText, this.text.getText()];
    this.misplaced = carryOver(this.misplaced, before, after);
    this.reordered = carryOver(this.reordered, before, after);
    this.lastText = after;
    this.invalidate();
  }

  reconfigure(): void {
    this.opened = this.loadSetup().then((setup) => ({
      setup,
      open: this.assistant.open(this.text.getText(), setup.languageId, setup.options),
    }));
    this.wordsChanged();
  }

  wordsChanged(): void {
    this.misplaced = [];
    this.reordered = [];
    this.cautions = new Map();
    this.invalidate();
  }

  close(): void {
    this.isClosed = true;
    this.revision.abort();
  }

  /** The facade's view of the text as it is now, or as it was when a request's offsets were taken. */
  async view(asItWas?: string): Promise<{ open: OpenDocument; settings: Settings }> {
    const { open, setup } = await this.opened;
    const { settings, languageId, options } = setup;
    const text = this.text.getText();
    if ((asItWas ?? text) !== text) return { open: this.assistant.open(asItWas!, languageId, options), settings };
    open.update(text);
    return { open, settings };
  }

  /** Both passes' findings in the text as it is when the promise settles. All callers share one check. */
  async findings(): Promise<Finding[]> {
    while (!this.isClosed) {
      const { outdated } = this;
      try {
        const findings = await (this.checking ??= this.check(outdated));
        if (outdated.aborted) continue;
        return this.misplaced.length ? [...findings, ...this.misplaced].sort((a, b) => a.start - b.start) : findings;
      } catch (error) {
        if (!outdated.aborted) throw error;
      }
    }
    return [];
  }

  /** Why the writer must choose the correction, as far as `learnCautions` has come. */
  cautionFor({ word, kind }: Finding): string | undefined {
    return kind === "spelling" ? this.cautions.get(word) : undefined;
  }

  /** Looks for suggestions for up to `limit` words that are new. Resolves to whether any of them has a caution. */
  async learnCautions(findings: Finding[], signal: AbortSignal, limit = Infinity): Promise<boolean> {
    const { open } = await this.view();
    const { cautions } = this;
    const present = new Set(findings.map(({ word }) => word));
    for (const word of cautions.keys()) if (!present.has(word)) cautions.delete(word);

    let [looked, found] = [0, false];
    for (const finding of findings) {
      if (finding.kind !== "spelling" || cautions.has(finding.word)) continue;
      if (++looked > limit) break;
      signal.throwIfAborted();
      const { caution } = open.advise(finding);
      cautions.set(finding.word, caution);
      found ||= caution !== undefined;
      await nextTurn();
    }
    return found;
  }

  private async check(signal: AbortSignal): Promise<Finding[]> {
    const { open, settings } = await this.view();
    if (!settings.spelling) return [];
    const findings = await open.check(signal);
    await this.learnCautions(findings, signal, CAUTIONS_BEFORE_FIRST_SQUIGGLE);
    return findings;
  }

  private invalidate(): void {
    this.revision.abort();
    this.revision = new AbortController();
    this.checking = undefined;
  }
}

export interface DocumentSetup {
  settings: Settings;
  languageId: string;
  options: DocumentOptions;
}

/** A text in another language has thousands of unknown words. The rest get their cautions behind the squiggles. */
const CAUTIONS_BEFORE_FIRST_SQUIGGLE = 50;
