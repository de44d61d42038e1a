import { type CodeAction, CodeActionKind, MessageType } from "vscode-languageserver";
import type { Span, SummaryResult } from "../assistant.js";
import type { Documents } from "./documents.js";
import type { Editor } from "./editor.js";
import { toRange, toTextEdit } from "./positions.js";
import { COMMANDS, formatPercent, isSearchOperator, type SearchResult } from "./protocol.js";
import type { Edit, RememberedSelection } from "./remembered-selection.js";
import type { TrackedDocument } from "./tracked-document.js";

/**
 * Summaries and searches in editors that have no extension of ours. A code action starts one. Its result comes as a
 * question and, since not every editor can ask one, stays among the code actions until the document is next edited.
 */
export class SelectionResults {
  private readonly pending = new WeakMap<TrackedDocument, { version: number; choices: Choice[] }>();

  constructor(
    private readonly editor: Editor,
    private readonly documents: Documents,
  ) {}

  actionsFor(document: TrackedDocument, span: Span): CodeAction[] {
    const { uri, version } = document.text;
    const text = document.text.getText();
    const kind = CodeActionKind.RefactorRewrite;
    const pending = this.pending.get(document);
    const actions: CodeAction[] = (pending?.version === version ? pending.choices : []).flatMap(({ title, editIn }) => {
      const edit = editIn(text);
      return edit ? [{ title, kind, edit: { changes: { [uri]: [toTextEdit(document.text, edit)] } } }] : [];
    });

    const selected = text.slice(span.start, span.end).trim();
    if (!selected) return actions;
    const [title, command] = isSearchOperator(selected)
      ? ["Search for words that fit the selection", COMMANDS.searchSelection]
      : ["Summarize selection", COMMANDS.summarize];
    const selection = { uri, range: toRange(document.text, span), present: true };
    return [...actions, { title, kind, command: { title, command, arguments: [selection] } }];
  }

  presentSummary(document: TrackedDocument, selection: RememberedSelection, result: SummaryResult): void {
    const { summary, notice, corrections } = result;
    const corrected = corrections.map(({ from, to }) => `${from} → ${to}`).join(", ");
    this.present(
      document,
      [summary, notice, corrected && `(Read with these corrections: ${corrected}.)`],
      [
        {
          label: "Insert below",
          title: `Insert below: ${summary}`,
          editIn: (text) => selection.summaryInsertion(text, summary),
        },
        {
          label: "Replace selection",
          title: `Replace selection: ${summary}`,
          editIn: (text) => selection.summaryReplacement(text, summary),
        },
      ],
    );
  }

  presentWords(document: TrackedDocument, selection: RememberedSelection, results: SearchResult[]): void {
    const listed = results.map(({ text, probability }) => `${text} (${formatPercent(probability)})`).join(", ");
    const choices = results.map(({ text: words }) => ({
      label: words,
      title: `Replace selection: ${words}`,
      editIn: (text: string) => selection.replacement(text, words),
    }));
    this.present(document, [listed || "No word fits."], choices);
  }

  /** The command that made the result does not wait for this: a writer may take as long as they like to answer. */
  private present(document: TrackedDocument, sentences: (string | undefined)[], choices: Choice[]): void {
    const message = sentences.filter(Boolean).join(" ");
    this.pending.set(document, { version: document.text.version, choices });
    if (!this.editor.capabilities.workspace?.applyEdit || choices.length === 0) return this.editor.say(message);
    this.editor
      .ask(
        message,
        choices.map(({ label }) => label),
      )
      .then((answer) =>
        this.apply(
          document,
          choices.find(({ label }) => label === answer),
        ),
      )
      .catch((error) => this.editor.reportFailure(error));
  }

  private async apply(document: TrackedDocument, choice: Choice | undefined): Promise<void> {
    if (!choice) return;
    const { uri, version } = document.text;
    const edit = this.documents.get(uri) === document ? choice.editIn(document.text.getText()) : undefined;
    if (edit) {
      const edits = [toTextEdit(document.text, edit)];
      // With the version, the editor itself refuses the edit if a keystroke is still on its way to us.
      const change = this.editor.capabilities.workspace?.workspaceEdit?.documentChanges
        ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
        : { changes: { [uri]: edits } };
      const { applied } = await this.editor.connection.workspace.applyEdit({ label: choice.label, edit: change });
      if (applied) return;
    }
    this.editor.say(`The text has changed meanwhile, so it was left as it is. ${choice.title}`, MessageType.Warning);
  }
}

interface Choice {
  /** On a button, beside the result. */
  label: string;
  /** In a menu, where it must say the result itself. */
  title: string;
  editIn: (text: string) => Edit | undefined;
}
