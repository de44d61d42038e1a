import { deepStrictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { commands, languages, Range, Uri, window, workspace } from "vscode";

export const run = commands.executeCommand;

export function inWorkspace(name) {
  return Uri.joinPath(workspace.workspaceFolders[0].uri, name);
}

export async function openFile(name, text) {
  await workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return window.showTextDocument(inWorkspace(name));
}

export function rangeOf(document, part) {
  const start = document.getText().indexOf(part);
  return new Range(document.positionAt(start), document.positionAt(start + part.length));
}

export function flagged(document) {
  const ours = languages.getDiagnostics(document.uri).filter(({ source }) => source === "ossicle");
  return ours.map(({ range }) => document.getText(range));
}

export function quickFixes(document, word) {
  return run("vscode.executeCodeActionProvider", document.uri, rangeOf(document, word), "quickfix");
}

export async function eventually(value, expected) {
  for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
    try {
      return deepStrictEqual(await value(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
