import { CancellationTokenSource, env, type QuickPickItem, type TextEditor, window } from "vscode";
import { COMMANDS, type SearchAnswer } from "../server/src/lsp/protocol.js";
import { remark, type ResultItem, resultItems } from "./result-items.js";
import { modelsMissingIn, type Server } from "./server.js";

/** Search Phrase: a box that answers a query as it is typed, and puts the chosen words in at the cursor. */
export function searchPhrase(server: Server): void {
  const editor = window.activeTextEditor;
  const box = window.createQuickPick<ResultItem | Remark>();
  box.title = "Search Phrase";
  box.placeholder = "Type a phrase with a gap, such as: admitted to the intensive care *";
  box.items = EXAMPLES;

  let asking = new CancellationTokenSource();
  let pause: NodeJS.Timeout | undefined;

  async function answer(query: string): Promise<void> {
    const { token } = asking;
    let items: (ResultItem | Remark)[];
    try {
      const argument = { query, uri: editor?.document.uri.toString() };
      items = resultItems(await server.execute<SearchAnswer>(COMMANDS.fill, argument, token));
    } catch (error) {
      if (modelsMissingIn(error)) {
        box.hide();
        return server.showFailure(error);
      }
      items = [remark((error as Error).message)];
    }
    if (token.isCancellationRequested) return;
    box.items = items;
    box.busy = false;
  }

  function dropRequest(): void {
    clearTimeout(pause);
    asking.cancel();
    asking = new CancellationTokenSource();
  }

  function askNow(): void {
    dropRequest();
    void answer(box.value);
  }

  box.onDidChangeValue((query) => {
    dropRequest();
    box.busy = query.trim() !== "";
    if (box.busy) pause = setTimeout(askNow, TYPING_PAUSE_MS);
    else box.items = EXAMPLES;
  });

  box.onDidAccept(async () => {
    // Enter before the answer has come must not put in a word that was found for an earlier query.
    if (box.busy) return;
    const [item] = box.selectedItems;
    if (item && "example" in item && item.example) {
      box.value = item.example;
      box.busy = true;
      return askNow();
    }
    if (!item || !("text" in item)) return;
    box.hide();
    await insert(editor, item.text);
  });

  box.onDidHide(() => {
    dropRequest();
    box.dispose();
  });
  box.show();
}

/** Puts the words in as typing them would, or on the clipboard where there is nowhere to type. */
async function insert(editor: TextEditor | undefined, words: string): Promise<void> {
  const editing = editor?.edit((edit) => {
    edit.delete(editor.selection);
    edit.insert(editor.selection.start, words);
  });
  if (await editing?.then(Boolean, () => false)) return;
  await env.clipboard.writeText(words);
  void window.showInformationMessage("Ossicle: There is no document to put the words in, so they were copied.");
}

type Remark = QuickPickItem & { example?: string };

const EXAMPLES: Remark[] = [
  ["The biopsy * a benign tumour.", "one word"],
  ["The pain was * * by rest.", "two words"],
  ["She has a history of hyper*.", "a word of that shape"],
  ["He died [of with by] sepsis.", "these words, best first"],
  ["The rash was #severe.", "other words that mean the same"],
  ["It was a {trial controlled randomized}.", "these words in their best order"],
].map(([example, description]) => ({ label: example, description, example, alwaysShow: true }));

const TYPING_PAUSE_MS = 120;
