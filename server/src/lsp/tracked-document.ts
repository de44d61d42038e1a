import { isDeepStrictEqual } from "node:util";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Assistant, OpenDocument, ResolvedOptions } from "../assistant.js";
import type { Settings } from "./settings.js";

/** Joins a document that the editor has open to the facade's, under its settings as they now are. */
export class TrackedDocument {
  private revision = new AbortController();
  private readonly lifetime = new AbortController();
  private opened: Promise<Opened>;

  constructor(
    readonly text: TextDocument,
    private readonly assistant: Assistant,
    private readonly loadSetup: () => Promise<DocumentSetup>,
  ) {
    this.opened = this.open();
  }

  /** Aborts as soon as what is known now may no longer hold. */
  get outdated(): AbortSignal {
    return this.revision.signal;
  }

  get closed(): AbortSignal {
    return this.lifetime.signal;
  }

  /** Its text, words or settings have changed. */
  invalidate(): void {
    this.revision.abort();
    this.revision = new AbortController();
    this.view().catch(() => undefined);
  }

  /** Reads the settings again. Resolves to whether the findings may differ, and if not, all that is known is kept. */
  async reconfigure(): Promise<boolean> {
    const earlier = this.opened.catch(() => undefined);
    this.opened = this.open(earlier);
    const [before, after] = await Promise.all([earlier, this.opened.catch(() => undefined)]);
    return !before || before.open !== after?.open;
  }

  close(): void {
    this.lifetime.abort();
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

  /** What is wrong with its configuration file. */
  async configurationProblem(): Promise<Error | undefined> {
    return (await this.opened).setup.problem;
  }

  private async open(earlier?: Promise<Opened | undefined>): Promise<Opened> {
    const [setup, before] = await Promise.all([this.loadSetup(), earlier]);
    const { languageId, options } = setup;
    const isSame = before?.setup.languageId === languageId && isDeepStrictEqual(before.setup.options, options);
    return { setup, open: isSame ? before.open : this.assistant.open(this.text.getText(), languageId, options) };
  }
}

export interface DocumentSetup extends ResolvedOptions {
  settings: Settings;
  languageId: string;
}

interface Opened {
  open: OpenDocument;
  setup: DocumentSetup;
}
