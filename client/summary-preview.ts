import { CancellationTokenSource, type Disposable, Range, type TextEditor, type Uri } from "vscode";
import type { Span, SummaryResult } from "../server/src/assistant.js";
import { warningsIn } from "../server/src/assistant/summary-wording.js";
import { COMMANDS, NOTHING_TO_SUMMARIZE } from "../server/src/lsp/protocol.js";
import { UserError } from "../server/src/user-error.js";
import { proseEditor } from "./editing.js";
import type { Server } from "./server.js";
import { SummaryActions, type WarningsAnswer } from "./summary-actions.js";
import type { SummaryView } from "./summary-page.js";
import { SummaryPanel } from "./summary-panel.js";
import { SummarySource } from "./summary-source.js";

/**
 * Summarize Selection. The result is shown beside the document, which changes only when the writer says how. A request
 * takes the panel, and ends the earlier ones, only once it has something to show, so one that is refused costs nothing.
 */
export class SummaryPreview implements Disposable {
  private readonly running = new Map<number, Job>();
  private readonly panel: SummaryPanel<Use>;
  private readonly listener: Disposable;
  private shown?: Job;
  private lastId = 0;

  constructor(
    private readonly server: Server,
    extensionUri: Uri,
  ) {
    this.panel = new SummaryPanel(extensionUri, {
      // A click may have been meant for the page that was there a moment ago.
      onMessage: (use) => use.id === this.shown?.view.id && this.use(use).catch((error) => server.showFailure(error)),
      onClosed: () => this.replaceShown(undefined),
    });
    this.listener = server.onWarnings(({ id, warnings }) => {
      const job = this.running.get(Number(id));
      if (job) this.show(job, { quotations: warnings });
    });
  }

  async summarizeSelection(): Promise<SummaryResult | undefined> {
    const editor = proseEditor();
    const range = onlySelection(editor);
    const job = this.start(editor, range);
    const { id } = job.view;
    try {
      const argument = { ...this.server.selection(editor.document, range), id };
      const result = await this.server.execute<SummaryResult>(COMMANDS.summarize, argument, job.cancellation.token);
      if (!this.running.has(id)) return undefined;
      this.show(job, { quotations: result.leftOut, outcome: result });
      return result;
    } catch (error) {
      // Warnings that have been shown are not taken back.
      if (this.shown === job && job.view.quotations.length > 0) this.show(job, { outcome: "stopped" });
      else if (this.shown === job) this.panel.dispose();
      throw error;
    } finally {
      this.running.delete(id);
      if (this.shown !== job) job.source.dispose();
    }
  }

  async use({ action, candidate = 0, quotation, warnings: answer }: Use): Promise<void> {
    const job = this.shown;
    if (!job) throw new UserError(NO_SUMMARY);
    const { actions, view } = job;
    if (action === "reveal") return actions.reveal(view.quotations[quotation ?? -1] ?? job.span);

    const summary = typeof view.outcome === "object" ? view.outcome.candidates[candidate]?.text : undefined;
    if (summary === undefined) throw new UserError(NO_SUMMARY);
    const warnings = warningsIn(view.quotations);
    if (action === "copy") return actions.copy(summary, warnings);

    // A second click, while the first edit is on its way, must not put the summary in twice.
    if (job.isWriting) return;
    job.isWriting = true;
    const writing =
      action === "insert" ? actions.insert(summary, warnings) : actions.replace(summary, warnings, answer);
    const written = await writing.finally(() => (job.isWriting = false));
    if (!written) return;
    if (this.shown === job) this.panel.dispose();
    await actions.select(written.document, new Range(written.range.end, written.range.end));
  }

  dispose(): void {
    for (const job of this.running.values()) this.end(job);
    this.panel.dispose();
    this.listener.dispose();
  }

  private start({ document, viewColumn }: TextEditor, range: Range): Job {
    const span = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    const source = new SummarySource(document, span);
    const job = {
      span,
      source,
      actions: new SummaryActions(this.server, source, viewColumn),
      cancellation: new CancellationTokenSource(),
      view: { id: ++this.lastId, selected: document.getText(range), quotations: [] },
    };
    this.running.set(job.view.id, job);
    return job;
  }

  private show(job: Job, news: Partial<SummaryView>): void {
    for (const [id, earlier] of this.running) if (id < job.view.id) this.end(earlier);
    if (this.shown !== job) this.replaceShown(job);
    job.view = { ...job.view, ...news };
    this.panel.show(job.view);
  }

  private replaceShown(job: Job | undefined): void {
    if (this.shown) this.end(this.shown);
    this.shown = job;
  }

  private end(job: Job): void {
    if (this.running.delete(job.view.id)) job.cancellation.cancel();
    job.source.dispose();
  }
}

/** What a button sends, and the argument of `ossicle.useSummary`. */
interface Use {
  action: "insert" | "replace" | "copy" | "reveal";
  /** A place among the candidates, of which the first is the summary. */
  candidate?: number;
  /** The place in `leftOut` of what is to be revealed. With none, that is the whole selection. */
  quotation?: number;
  /** Answers beforehand what Replace Selection would ask. */
  warnings?: WarningsAnswer;
  /** Of the page that was clicked. */
  id?: number;
}

interface Job {
  span: Span;
  source: SummarySource;
  actions: SummaryActions;
  cancellation: CancellationTokenSource;
  view: SummaryView;
  isWriting?: boolean;
}

/** Several selections may be several patients, whom one summary would mix. */
function onlySelection({ document, selections }: TextEditor): Range {
  const filled = selections.filter((selection) => document.getText(selection).trim() !== "");
  if (filled.length === 0) throw new UserError(NOTHING_TO_SUMMARIZE);
  if (filled.length > 1) throw new UserError(`There are ${filled.length} selections. Summarize one at a time.`);
  return filled[0];
}

const NO_SUMMARY = "Summarize a selection first.";
