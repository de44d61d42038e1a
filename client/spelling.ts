import { type CodeAction, commands, Range, Uri, window, workspace } from "vscode";
import { COMMANDS, FIX_ALL_KIND } from "../server/src/lsp/protocol.js";
import { proseEditor } from "./editing.js";
import type { Server } from "./server.js";

export async function fixAll(): Promise<void> {
  const { document } = proseEditor();
  const { version } = document;
  const [action] = await commands.executeCommand<CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new Range(0, 0, 0, 0),
    FIX_ALL_KIND,
  );
  if (document.version !== version) return fixAll();
  if (action?.edit) await workspace.applyEdit(action.edit);
  else void window.showInformationMessage("Ossicle: No misspelling here has one clear correction.");
}

export async function openWordList(server: Server): Promise<void> {
  const uri = window.activeTextEditor?.document.uri ?? workspace.workspaceFolders?.[0]?.uri;
  const paths = await server.execute<Record<string, string>>(COMMANDS.wordLists, { uri: uri?.toString() });
  const items = Object.entries(paths).map(([scope, path]) => ({ label: `The ${scope} word list`, description: path }));
  const choice = items.length === 1 ? items[0] : await window.showQuickPick(items, { title: "Open Word List" });
  if (!choice) return;
  const file = Uri.file(choice.description);
  const exists = await workspace.fs.stat(file).then(Boolean, () => false);
  // Looking at a list that does not exist yet should not leave an empty file behind.
  await window.showTextDocument(exists ? file : file.with({ scheme: "untitled" }));
}
