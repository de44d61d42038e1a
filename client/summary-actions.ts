import { env, Range, Selection, type TextDocument, type ViewColumn, window } from "vscode";
import type { Quotation, Span } from "../server/src/assistant.js";
import { erasureQuestion, labelledQuotation, summaryWithWarnings } from "../server/src/assistant/summary-wording.js";
import { COMMANDS, withoutLinks } from "../server/src/lsp/protocol.js";
import { UserError } from "../server/src/user-error.js";
import { applyEdit } from "./editing.js";
import type { Server } from "./server.js";
import type { SummarySource } from "./summary-source.js";

/** What the panel's buttons do to one summarized text. */
export class SummaryActions {
  constructor(
    private readonly server: Server,
    private readonly source: SummarySource,
    /** The commit box and a notebook's cell have none. */
    private readonly column: ViewColumn | undefined,
  ) {}

  async copy(summary: string, warnings: Quotation[]): Promise<void> {
    await env.clipboard.writeText(summaryWithWarnings(summary, warnings));
    const copied = warnings.length > 0 ? "the summary and its warnings were" : "the summary was";
    window.setStatusBarMessage(`Ossicle: ${copied} copied.`, COPIED_MESSAGE_MS);
  }

  async insert(summary: string, warnings: Quotation[]): Promise<Written> {
    const { document, markup } = await this.prepare(summaryWithWarnings(summary, warnings));
    const range = await applyEdit(document, (text) => {
      return this.source.selectionIn(document).insertion(text, markup) ?? refuse(LOST);
    });
    return { document, range };
  }

  /** Resolves to nothing where the writer, asked about the warnings, thinks better of it. */
  async replace(summary: string, warnings: Quotation[], answer?: WarningsAnswer): Promise<Written | undefined> {
    if (warnings.length > 0 && !answer) {
      const current = await this.source.document();
      if (!this.source.selectionIn(current).replacement(current.getText(), summary)) refuse(EDITED);
      answer = await askAbout(warnings);
      if (!answer) return undefined;
    }
    const { document, markup } = await this.prepare(summaryWithWarnings(summary, answer === "erase" ? [] : warnings));
    const range = await applyEdit(document, (text) => {
      return this.source.selectionIn(document).replacement(text, markup) ?? refuse(EDITED);
    });
    return { document, range };
  }

  /** Selects a part of the summarized text, whose offsets are into the document as that was. */
  async reveal(part: Span): Promise<void> {
    const document = await this.source.document();
    const { start, end } = this.source.selectionIn(document).placeOf(document.getText(), part) ?? refuse(GONE);
    await this.select(document, new Range(document.positionAt(start), document.positionAt(end)));
  }

  async select(document: TextDocument, { start, end }: Range): Promise<void> {
    const editor = window.visibleTextEditors.find((visible) => visible.document === document);
    const viewColumn = editor?.viewColumn ?? this.column;
    const selection = new Selection(start, end);
    if (viewColumn !== undefined) return void (await window.showTextDocument(document, { viewColumn, selection }));
    if (!editor) return;
    editor.selection = selection;
    editor.revealRange(selection);
  }

  /** The format is that of the document as it is now: an untitled one may have been saved as LaTeX. */
  private async prepare(text: string): Promise<{ document: TextDocument; markup: string }> {
    const document = await this.source.document();
    const { uri, languageId } = document;
    const escaped = await this.server.execute<{ text: string }>(COMMANDS.escape, { uri: `${uri}`, languageId, text });
    return { document, markup: escaped.text };
  }
}

export type WarningsAnswer = "keep" | "erase";

export interface Written {
  document: TextDocument;
  range: Range;
}

async function askAbout(warnings: Quotation[]): Promise<WarningsAnswer | undefined> {
  const choice = await window.showWarningMessage(
    erasureQuestion(warnings),
    { modal: true, detail: withoutLinks(warnings.map(labelledQuotation).join("\n")) },
    { title: "Replace, with the Warnings", answer: "keep" as const },
    { title: "Replace and Erase", answer: "erase" as const },
  );
  return choice?.answer;
}

function refuse(message: string): never {
  throw new UserError(message);
}

const EDITED = "The selected text has been edited meanwhile, so it was left as it is.";
const LOST =
  "The selected text has been deleted or much changed, so the summary has no sure place. Copy it, or summarize again.";
const GONE = "Those words are no longer in the document.";
const COPIED_MESSAGE_MS = 4000;
