import {
  CancellationTokenSource,
  type Disposable,
  env,
  Selection,
  type TextDocument,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
} from "vscode";
import type { SummaryResult } from "../server/src/assistant.js";
import { COMMANDS } from "../server/src/lsp/protocol.js";
import type { RememberedSelection } from "../server/src/lsp/remembered-selection.js";
import { UserError } from "../server/src/user-error.js";
import { applyEdit, proseEditor, remember } from "./editing.js";
import type { Server } from "./server.js";
import { summaryPage } from "./summary-page.js";

/** Summarize Selection. The result is shown beside the document, which changes only when the writer says how. */
export class SummaryPreview implements Disposable {
  private running = new CancellationTokenSource();
  private panel?: WebviewPanel;
  private shown?: {
    result: SummaryResult;
    document: TextDocument;
    column?: ViewColumn;
    selection: RememberedSelection;
  };

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
  ) {}

  async summarizeSelection(): Promise<SummaryResult | undefined> {
    const { document, selection: range, viewColumn: column } = proseEditor();
    const selection = remember(document, range);
    if (!range.isEmpty) {
      // An earlier summary must not stand beside the new selection as if it were its own.
      this.dispose();
      this.running = new CancellationTokenSource();
    }
    const { token } = this.running;
    const where = this.server.selection(document, range);
    const result = await this.server.execute<SummaryResult>(COMMANDS.summarize, where, token);
    if (token.isCancellationRequested) return undefined;
    this.shown = { result, document, column, selection };

    const panel = (this.panel = this.createPanel());
    const media = (name: string): string =>
      panel.webview.asWebviewUri(Uri.joinPath(this.extensionUri, "media", name)).toString();
    panel.webview.html = summaryPage(result, {
      origin: panel.webview.cspSource,
      style: media("summary.css"),
      script: media("summary.js"),
    });
    return result;
  }

  /** `candidate` is a place among the candidates, of which the first is the summary. */
  async use({ action, candidate = 0 }: { action: "insert" | "replace" | "copy"; candidate?: number }): Promise<void> {
    const summary = this.shown?.result.candidates[candidate]?.text;
    if (!this.shown || summary === undefined) throw new UserError("Summarize a selection first.");
    if (action === "copy") {
      await env.clipboard.writeText(summary);
      window.setStatusBarMessage("Ossicle: the summary was copied.", COPIED_MESSAGE_MS);
      return;
    }

    const { shown } = this;
    const { document, column, selection } = shown;
    // A second click, while the first edit is on its way, must not put the summary in twice.
    this.shown = undefined;
    try {
      const range = await applyEdit(document, (text) =>
        action === "insert" ? selection.summaryInsertion(text, summary) : selection.summaryReplacement(text, summary),
      );
      this.panel?.dispose();
      if (column === undefined) return;
      await window.showTextDocument(document.uri, {
        viewColumn: column,
        selection: new Selection(range.end, range.end),
      });
    } catch (error) {
      this.shown ??= shown;
      throw error;
    }
  }

  dispose(): void {
    this.running.cancel();
    this.panel?.dispose();
  }

  private createPanel(): WebviewPanel {
    const media = Uri.joinPath(this.extensionUri, "media");
    const panel = window.createWebviewPanel(
      "ossicle.summary",
      "Summary",
      // The writer may have gone on typing, and the next keys belong to the document.
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [media] },
    );
    panel.iconPath = Uri.joinPath(media, "icon.png");
    panel.webview.onDidReceiveMessage(
      (message) => this.shown && this.use(message).catch((error) => this.server.showFailure(error)),
    );
    panel.onDidDispose(() => (this.panel = this.shown = undefined));
    return panel;
  }
}

const COPIED_MESSAGE_MS = 4000;
