import { languages, Range, type TextDocument, type TextEditor, window, workspace, WorkspaceEdit } from "vscode";
import { type Edit, RememberedSelection } from "../server/src/lsp/remembered-selection.js";
import { UserError } from "../server/src/user-error.js";
import { DOCUMENT_SELECTOR } from "./document-selector.js";

export function proseEditor(): TextEditor {
  const editor = window.activeTextEditor;
  if (!editor) throw new UserError("Open a document first.");
  if (!languages.match(DOCUMENT_SELECTOR, editor.document)) {
    throw new UserError("This works in prose that can be edited, such as plain text, Markdown or LaTeX.");
  }
  return editor;
}

export function remember(document: TextDocument, { start, end }: Range): RememberedSelection {
  const span = { start: document.offsetAt(start), end: document.offsetAt(end) };
  return new RememberedSelection(document.getText(), span);
}

/**
 * Makes the edit as one step of undo, and returns where its text now stands. `editIn` sees the document as it is at
 * this moment, and VS Code refuses the edit if a keystroke gets in first.
 */
export async function applyEdit(document: TextDocument, editIn: (text: string) => Edit | undefined): Promise<Range> {
  const current = document.isClosed ? await reopen(document) : document;
  const edit = editIn(current.getText());
  if (edit) {
    const change = new WorkspaceEdit();
    change.replace(current.uri, new Range(current.positionAt(edit.start), current.positionAt(edit.end)), edit.text);
    if (await workspace.applyEdit(change)) {
      return new Range(current.positionAt(edit.start), current.positionAt(edit.start + edit.text.length));
    }
  }
  throw new UserError("The selected text has been edited meanwhile, so it was left as it is.");
}

function reopen(document: TextDocument): Thenable<TextDocument> {
  // The name of an untitled document goes to the next one that is made.
  if (document.isUntitled) throw new UserError("The document has been closed.");
  return workspace.openTextDocument(document.uri);
}
