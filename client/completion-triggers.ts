import {
  commands,
  CompletionTriggerKind,
  type Disposable,
  type Position,
  Range,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import type { Middleware } from "vscode-languageclient/node";

/**
 * The server answers `*E` or `hyper*` only when the writer asks. VS Code also reports as asked for the suggestions
 * that it opens by itself while a word is typed, and those that we open. This tells the server which is which.
 */
export class CompletionTriggers implements Disposable {
  private automaticUntil = 0;
  private isReopening = false;
  private isAfterEdit = false;
  private lastWords: string[] = [];
  private readonly listener = workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
    if (change && document === window.activeTextEditor?.document) {
      this.automaticUntil = Date.now() + automaticRequestWithin(document, change.text);
      this.isAfterEdit = true;
    }
  });

  readonly provideCompletionItem: Middleware["provideCompletionItem"] = async (
    document,
    position,
    context,
    token,
    next,
  ) => {
    const isInvoked = context.triggerKind === CompletionTriggerKind.Invoke;
    const isAutomatic =
      this.isReopening ||
      Date.now() < this.automaticUntil ||
      (this.isAfterEdit && this.isNarrowing(document, position));
    if (isInvoked) this.isAfterEdit = false;
    // An edit causes one request at most, so the next is the writer's own.
    this.automaticUntil = 0;
    this.isReopening = false;
    const triggerKind =
      isAutomatic && isInvoked ? CompletionTriggerKind.TriggerForIncompleteCompletions : context.triggerKind;
    const list = await next(document, position, { triggerKind, triggerCharacter: context.triggerCharacter }, token);
    const items = Array.isArray(list) ? list : (list?.items ?? []);
    if (items.length > 0) this.lastWords = items.map(({ label }) => (typeof label === "string" ? label : label.label));
    return list;
  };

  /** Opens the list that a cold model could not fill, if the writer is still at that wildcard. */
  async askAgain(uri: string, position: Position, wasAsked: boolean): Promise<void> {
    const editor = window.activeTextEditor;
    if (editor?.document.uri.toString() !== uri || editor.selection.active.isBefore(position)) return;
    if (!/^\p{L}*$/u.test(editor.document.getText(new Range(position, editor.selection.active)))) return;
    this.isReopening = !wasAsked;
    this.automaticUntil = 0;
    // A list that is open, with VS Code's own words or our remark, is not filled again.
    await commands.executeCommand("hideSuggestWidget");
    // An automatic list that turns out empty shows nothing, where one that was asked for says "No suggestions".
    await commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }

  dispose(): void {
    this.listener.dispose();
  }

  /** On a busy machine VS Code's own request may come late. Letters that begin a word just offered are no ending. */
  private isNarrowing(document: TextDocument, position: Position): boolean {
    const letters = /(?<!\p{L})\*(\p{L}+)$/u.exec(document.lineAt(position).text.slice(0, position.character))?.[1];
    return letters !== undefined && this.lastWords.some((word) => word !== letters && word.startsWith(letters));
  }
}

/** For how many milliseconds after `typed` a request is likelier to be VS Code's own than the writer's. */
function automaticRequestWithin(document: TextDocument, typed: string): number {
  // Backspace in an open list makes it ask again.
  if (typed === "") return QUICKER_THAN_A_KEY_CHORD_MS;
  const editor = workspace.getConfiguration("editor", document);
  const quick = editor.get<boolean | string | { other?: boolean | string }>("quickSuggestions");
  const mode = typeof quick === "object" ? quick.other : quick;
  if (!/^\p{L}$/u.test(typed) || mode === false || mode === "off" || mode === "inline") return 0;
  return editor.get("quickSuggestionsDelay", 0) + WAIT_FOR_INLINE_COMPLETIONS_MS;
}

const QUICKER_THAN_A_KEY_CHORD_MS = 200;
/** VS Code may hold its own request back while it waits for inline completions. */
const WAIT_FOR_INLINE_COMPLETIONS_MS = 1000;
