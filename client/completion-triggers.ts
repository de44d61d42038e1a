import { commands, CompletionTriggerKind, type Disposable, type Position, Range, window, workspace } from "vscode";
import type { Middleware } from "vscode-languageclient/node";

/**
 * The server answers `*E` or `hyper*` only when the writer asks. VS Code also reports as asked for the suggestions
 * that it opens by itself while a word is typed, and those that we open. This tells the server which is which.
 */
export class CompletionTriggers implements Disposable {
  private automaticUntil = 0;
  private isReopening = false;
  private readonly listener = workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
    // Backspace in an open list makes VS Code ask again, too.
    if (!change || !/^[^*\s]?$/u.test(change.text)) return;
    const delay = workspace.getConfiguration("editor", document).get("quickSuggestionsDelay", 0);
    this.automaticUntil = Date.now() + delay + QUICKER_THAN_A_KEY_CHORD_MS;
  });

  readonly provideCompletionItem: Middleware["provideCompletionItem"] = (document, position, context, token, next) => {
    const isAutomatic = this.isReopening || Date.now() < this.automaticUntil;
    this.isReopening = false;
    const triggerKind =
      isAutomatic && context.triggerKind === CompletionTriggerKind.Invoke
        ? CompletionTriggerKind.TriggerForIncompleteCompletions
        : context.triggerKind;
    return next(document, position, { triggerKind, triggerCharacter: context.triggerCharacter }, token);
  };

  /** Opens the list that a cold model could not fill, if the writer is still at that wildcard. */
  askAgain(uri: string, position: Position, wasAsked: boolean): void {
    const editor = window.activeTextEditor;
    if (editor?.document.uri.toString() !== uri || editor.selection.active.isBefore(position)) return;
    if (!/^\p{L}*$/u.test(editor.document.getText(new Range(position, editor.selection.active)))) return;
    this.isReopening = !wasAsked;
    // An automatic list that turns out empty shows nothing, where one that was asked for says "No suggestions".
    void commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }

  dispose(): void {
    this.listener.dispose();
  }
}

const QUICKER_THAN_A_KEY_CHORD_MS = 150;
