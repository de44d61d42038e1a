import { window, workspace, type WorkspaceEdit } from "vscode";
import { cancellably } from "./cancellably.js";
import { proseEditor } from "./editing.js";
import { focusedCommitBox } from "./focused-commit-box.js";
import type { Server } from "./server.js";

export async function fixAll(server: Server): Promise<void> {
  const document = (await focusedCommitBox()) ?? proseEditor().document;
  await cancellably("Ossicle: Fixing misspellings", async (token) => {
    let edit: WorkspaceEdit | undefined;
    // The server keeps what it has worked out, so asking again after a keystroke costs little.
    for (let version; version !== document.version;) {
      version = document.version;
      edit = await server.fixAllEdit(document, token);
      if (token.isCancellationRequested || document.isClosed) return;
    }
    if (edit) await workspace.applyEdit(edit);
    else void window.showInformationMessage("Ossicle: No misspelling here has one clear correction.");
  });
}
