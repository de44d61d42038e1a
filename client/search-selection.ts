import { CancellationTokenSource, type Range, type TextEditor, window } from "vscode";
import { COMMANDS, type SearchForm, type SearchResult } from "../server/src/lsp/protocol.js";
import { UserError } from "../server/src/user-error.js";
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
    .execute<{ results: SearchResult[] }>(
      COMMANDS.searchSelection,
      { ...server.selection(document, range), form },
      asking.token,
    )
    .then(({ results }) => {
      if (results.length === 0) throw new UserError("No word fits here.");
      return resultItems(results);
    });
  try {
    const choice = await window.showQuickPick(items, {
      title: TITLES[form],
      placeHolder: "Choose what replaces the selection",
    });
    if (choice) await applyEdit(document, (text) => selection.replacement(text, choice.text));
  } finally {
    asking.cancel();
  }
}

function rangeAtCursor({ document, selection }: TextEditor, form: SearchForm): Range {
  return document.getWordRangeAtPosition(selection.active, AT_CURSOR[form]) ?? selection;
}

const AT_CURSOR: Record<SearchForm, RegExp> = {
  choice: /\[[^[\]]*\]/,
  synonym: /#?\p{L}[\p{L}\p{M}-]*/u,
  order: /\{[^{}]*\}/,
};

const TITLES: Record<SearchForm, string> = {
  choice: "The Words, Best First",
  synonym: "Words That Mean the Same Here",
  order: "The Words in Their Best Order",
};
