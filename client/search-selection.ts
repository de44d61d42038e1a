import { CancellationTokenSource, type Range, type TextEditor, window } from "vscode";
import { COMMANDS, type SearchAnswer, type SearchForm } from "../server/src/lsp/protocol.js";
import { applyEdit, proseEditor, remember } from "./editing.js";
import { resultItems } from "./result-items.js";
import type { Server } from "./server.js";

/** `[a b]`, `#a` and `{a b}` in a document, where markup owns those signs. The selection may have them or not. */
export async function searchSelection(server: Server, form: SearchForm): Promise<void> {
  const editor = proseEditor();
  const { document } = editor;
  const range = editor.selection.isEmpty ? rangeAtCursor(editor, form) : editor.selection;
  const selection = remember(document, range);

  const asking = new CancellationTokenSource();
  const items = server
    .execute<SearchAnswer>(COMMANDS.searchSelection, { ...server.selection(document, range), form }, asking.token)
    .then(resultItems);
  try {
    const choice = await window.showQuickPick(items, {
      title: TITLES[form],
      placeHolder: "Choose what replaces the selection",
    });
    if (choice && "text" in choice) await applyEdit(document, (text) => selection.replacement(text, choice.text));
  } finally {
    asking.cancel();
  }
}

function rangeAtCursor({ document, selection }: TextEditor, form: SearchForm): Range {
  return document.getWordRangeAtPosition(selection.active, AT_CURSOR[form]) ?? selection;
}

const LIST = /\[[^[\]]*\]|\{[^{}]*\}/;
const AT_CURSOR: Record<SearchForm, RegExp> = {
  choice: LIST,
  synonym: /#?\p{L}[\p{L}\p{M}\p{N}-]*/u,
  order: LIST,
};

const TITLES: Record<SearchForm, string> = {
  choice: "The Words, Best First",
  synonym: "Words That Mean the Same Here",
  order: "The Words in Their Best Order",
};
