import { commands, env, Uri, window, workspace } from "vscode";
import { COMMANDS, type Reviewed, withoutLinks } from "../server/src/lsp/protocol.js";
import { reviewPathFor } from "../server/src/prose/word/file-names.js";
import type { Server } from "./server.js";

/** The Explorer names the document. From the palette, the writer chooses one. */
export async function reviewWordDocument(server: Server, named?: Uri): Promise<void> {
  const document = named ?? (await window.showOpenDialog({ title: TITLE, openLabel: "Review", filters: FILTERS }))?.[0];
  if (!document) return;

  const usual = document.with({ path: reviewPathFor(document.path) });
  let output: Uri | undefined;
  if (await exists(usual)) {
    // An earlier review may hold the author's decisions. The dialog asks before it is replaced.
    output = await window.showSaveDialog({ title: "An earlier review exists. Save this one as", defaultUri: usual });
    if (!output) return;
  }
  const argument = { uri: document.toString(), output: output?.toString() };
  void offerToOpen(await server.execute<Reviewed>(COMMANDS.review, argument));
}

const TITLE = "Review Word Document";
const FILTERS = { "Word documents": ["docx", "docm", "dotx", "dotm"] };

async function offerToOpen({ uri, message }: Reviewed): Promise<void> {
  // In a remote window the file is not on the machine that has Word.
  const action = env.remoteName ? "Show in Explorer" : "Open";
  if (!(await window.showInformationMessage(`Ossicle: ${withoutLinks(message)}`, action))) return;
  if (env.remoteName) await commands.executeCommand("revealInExplorer", Uri.parse(uri));
  else await env.openExternal(Uri.parse(uri));
}

function exists(uri: Uri): Thenable<boolean> {
  return workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}
