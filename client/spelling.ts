import { Uri, window, workspace } from "vscode";
import { COMMANDS } from "../server/src/lsp/protocol.js";
import type { Server } from "./server.js";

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
