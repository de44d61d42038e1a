import { extname } from "node:path";
import { Emitter, TextDocuments } from "vscode-languageserver";
import { TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import { type Assistant, LANGUAGE_IDS, languageForPath, UNKNOWN_LANGUAGE, UserError } from "../assistant.js";
import type { Configuration } from "./configuration.js";
import type { Editor } from "./editor.js";
import type { Change } from "./followed-selection.js";
import { toSpan } from "./positions.js";
import { type DocumentSetup, TrackedDocument } from "./tracked-document.js";
import { pathOf } from "./workspace-folders.js";

/** The open documents, kept in step with the editor. */
export class Documents {
  private readonly tracked = new Map<string, TrackedDocument>();
  private readonly changed = new Emitter<TrackedDocument>();
  private readonly edited = new Emitter<{ text: TextDocument; changes: Change[] }>();
  private readonly closed = new Emitter<string>();
  private readonly configured = new Emitter<DocumentSetup>();

  /** A document was opened or edited, or its words or settings changed. */
  readonly onChanged = this.changed.event;
  /** Says what an edit replaced, before `onChanged` fires for it. */
  readonly onEdited = this.edited.event;
  readonly onClosed = this.closed.event;
  readonly onConfigured = this.configured.event;

  constructor(
    editor: Editor,
    assistant: Assistant,
    private readonly configuration: Configuration,
  ) {
    const texts = new TextDocuments({ create: TextDocument.create, update: this.update.bind(this) });
    texts.onDidChangeContent(({ document: text }) => {
      const known = this.tracked.get(text.uri);
      if (known?.text === text) {
        known.invalidate();
      } else {
        known?.close();
        this.tracked.set(text.uri, new TrackedDocument(text, assistant, () => this.setupFor(text)));
      }
      this.changed.fire(this.require(text.uri));
    });
    texts.onDidClose(({ document: { uri } }) => {
      this.tracked.get(uri)?.close();
      this.tracked.delete(uri);
      this.closed.fire(uri);
    });
    texts.listen(editor.connection);
  }

  get(uri: string): TrackedDocument | undefined {
    return this.tracked.get(uri);
  }

  require(uri: string): TrackedDocument {
    const document = this.get(uri);
    if (!document) throw new UserError("This document is not open, or is not of a kind that Ossicle reads.");
    return document;
  }

  reconfigure(): void {
    for (const document of this.tracked.values()) {
      void document.reconfigure().then((hasChanged) => {
        if (!hasChanged || this.get(document.text.uri) !== document) return;
        document.invalidate();
        this.changed.fire(document);
      });
    }
  }

  /** Has everything checked again, with the word lists and models that there now are. */
  recheck(): void {
    for (const document of this.tracked.values()) {
      document.invalidate();
      this.changed.fire(document);
    }
  }

  private update(text: TextDocument, events: TextDocumentContentChangeEvent[], version: number): TextDocument {
    const changes = events.map((event) => {
      const replaced = "range" in event ? toSpan(text, event.range) : { start: 0, end: text.getText().length };
      TextDocument.update(text, [event], version);
      return { ...replaced, length: event.text.length };
    });
    this.edited.fire({ text, changes });
    return text;
  }

  private async setupFor({ uri, languageId }: TextDocument): Promise<DocumentSetup> {
    const resolved = await this.configuration.optionsFor(uri);
    const setup = {
      ...resolved,
      languageId: languageOf({ uri, languageId }),
    };
    this.configured.fire(setup);
    return setup;
  }
}

/** The format in which a document is read. An editor that has no support for one, such as Typst, calls it plain text. */
export function languageOf({ uri, languageId }: { uri: string; languageId: string }): string {
  const isPlain = ["plaintext", "text", ""].includes(languageId);
  if (LANGUAGE_IDS.includes(languageId) && !isPlain) return languageId;
  const path = pathOf(uri) ?? "";
  return languageForPath(path) ?? (isPlain && !extname(path) ? "plaintext" : UNKNOWN_LANGUAGE);
}
