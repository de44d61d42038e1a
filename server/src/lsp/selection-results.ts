import { type CodeAction, CodeActionKind, MessageType } from "vscode-languageserver";
import type { Span } from "../assistant.js";
import type { Documents } from "./documents.js";
import type { Editor } from "./editor.js";
import { toRange, toTextEdit } from "./positions.js";
import { COMMANDS, formatPercent, isSearchOperator, type SearchAnswer } from "./protocol.js";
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
      const edit = editIn(text, document);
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

  presentWords(document: TrackedDocument, selection: RememberedSelection, { results, notice }: SearchAnswer): void {
    const listed = results.map(({ text, probability }) => `${text} (${formatPercent(probability)})`).join(", ");
    const choices = results.map(({ text: words }) => ({
      label: words,
      title: `Replace selection: ${words}`,
      editIn: (text: string) => selection.replacement(text, words),
    }));
    void this.present(() => document, [notice, listed || (notice ? "" : "No word fits.")], choices);
  }

  /**
   * Settles when the writer has answered, which the command that made the result does not wait for. `document` is
   * asked at each step, since it may be renamed meanwhile.
   */
  async present(document: () => TrackedDocument, sentences: (string | undefined)[], choices: Choice[]): Promise<void> {
    const message = sentences.filter(Boolean).join(" ");
    this.pending.set(document(), { version: document().text.version, choices });
    if (!this.editor.capabilities.workspace?.applyEdit || choices.length === 0) return this.editor.say(message);
    try {
      const choice = await this.choose({ message, choices }, document);
      if (choice) await this.apply(document(), choice);
    } catch (error) {
      this.editor.reportFailure(error);
    }
  }

  private async choose({ message, choices }: Question, document: () => TrackedDocument): Promise<Choice | undefined> {
    const labels = choices.map(({ label }) => label);
    const answer = await this.editor.ask(message, labels);
    const choice = choices.find(({ label }) => label === answer);
    return choice?.question && this.editOf(document(), choice) ? this.choose(choice.question, document) : choice;
  }

  private editOf(document: TrackedDocument, { editIn }: Choice): Edit | undefined {
    return this.documents.get(document.text.uri) === document ? editIn(document.text.getText(), document) : undefined;
  }

  private async apply(document: TrackedDocument, choice: Choice): Promise<void> {
    const { uri, version } = document.text;
    const edit = this.editOf(document, choice);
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

export interface Choice {
  /** On a button, beside the result. */
  label: string;
  /** In a menu, where it must say the result itself. */
  title: string;
  editIn: (text: string, document: TrackedDocument) => Edit | undefined;
  /** Asked when its button is pressed, and answered in its place. */
  question?: Question;
}

interface Question {
  message: string;
  choices: Choice[];
}
