import { type CancellationToken, Position, Range, type TextDocument, window, workspace, WorkspaceEdit } from "vscode";
import { describeWordsLeft } from "../server/src/assistant/fixes.js";
import { COMMANDS, type PlannedFixes } from "../server/src/lsp/protocol.js";
import { cancellably } from "./cancellably.js";
import { proseEditor } from "./editing.js";
import { focusedCommitBox } from "./focused-commit-box.js";
import type { Server } from "./server.js";

/** Shows each change in VS Code's refactor preview, where the writer may refuse it. A commit message is in plain view. */
export async function fixAll(server: Server): Promise<void> {
  const commitBox = await focusedCommitBox();
  const document = commitBox ?? proseEditor().document;
  const plan = await cancellably("Ossicle: Fixing misspellings", (token) => planFixes(server, document, token));
  if (!plan) return;
  const left = describeWordsLeft(plan.wordsLeft);
  if (plan.edits.length === 0) {
    return void window.showInformationMessage(`Ossicle: No misspelling here has one clear correction, and ${left}.`);
  }
  const change = new WorkspaceEdit();
  const label = `Clear misspellings (${plan.edits.length}); ${left}`;
  for (const { range, newText } of plan.edits) {
    const place = new Range(range.start.line, range.start.character, range.end.line, range.end.character);
    change.replace(document.uri, place, newText, { label, needsConfirmation: false });
  }
  // The preview opens only for an edit that needs confirming, and shows such an edit unticked. This one changes nothing.
  if (!commitBox) change.insert(document.uri, new Position(0, 0), "", { label, needsConfirmation: true });
  await workspace.applyEdit(change);
}

async function planFixes(
  server: Server,
  document: TextDocument,
  token: CancellationToken,
): Promise<PlannedFixes | undefined> {
  const plan = await server.execute<PlannedFixes>(COMMANDS.planFixes, { uri: document.uri.toString() }, token);
  if (token.isCancellationRequested || document.isClosed) return undefined;
  // The server keeps what it has worked out, so asking again after a keystroke costs little.
  return plan.version === document.version ? plan : planFixes(server, document, token);
}
