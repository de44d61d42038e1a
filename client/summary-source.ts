import { Disposable, TabInputText, type TextDocument, type Uri, window, workspace } from "vscode";
import type { Span } from "../server/src/assistant.js";
import type { FollowedSelection } from "../server/src/lsp/followed-selection.js";
import { SelectionTrail } from "../server/src/lsp/selection-trail.js";
import { UserError } from "../server/src/user-error.js";

/** The text that was summarized, followed through edits, renames and Save As until this is disposed. */
export class SummarySource implements Disposable {
  private readonly trail: SelectionTrail<TextDocument>;
  /** The document, then each that its whole text was put into, as Save As does. `uri` follows renames. */
  private readonly homes: { document: TextDocument; uri: Uri }[];
  private readonly listeners: Disposable;

  constructor(document: TextDocument, span: Span) {
    this.trail = new SelectionTrail(document, span);
    this.homes = [{ document, uri: document.uri }];
    this.listeners = Disposable.from(
      workspace.onDidOpenTextDocument((opened) => this.trail.adopt(opened)),
      workspace.onDidChangeTextDocument(({ document: changed, contentChanges }) => {
        const changes = contentChanges.map(({ rangeOffset: start, rangeLength, text }) => {
          return { start, end: start + rangeLength, length: text.length };
        });
        this.trail.edited(changed, changes);
        if (changes.length > 0 && this.trail.adopt(changed)) this.homes.push({ document: changed, uri: changed.uri });
      }),
      workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files)
          for (const home of this.homes) home.uri = moved(home.uri, oldUri, newUri);
      }),
    );
  }

  /** The document that holds the text now. A file that has been closed is opened again. */
  async document(): Promise<TextDocument> {
    // The name of an untitled document goes to the next one that is made.
    const homes = this.homes.filter(({ document }) => !(document.isUntitled && document.isClosed));
    const home = homes.find(({ uri }) => hasTab(uri)) ?? homes.at(-1);
    if (!home) throw new UserError("The document has been closed. The summary can still be copied.");
    if (!home.document.isClosed && home.uri === home.document.uri) return home.document;
    try {
      return await workspace.openTextDocument(home.uri);
    } catch {
      throw new UserError("The document has been moved or deleted. The summary can still be copied.");
    }
  }

  selectionIn(document: TextDocument): FollowedSelection {
    return this.trail.in(document);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

/** VS Code keeps a document open for a while after its last tab has gone. */
function hasTab(uri: Uri): boolean {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .some(({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString());
}

/** What is renamed may be a folder above the file. */
function moved(uri: Uri, from: Uri, to: Uri): Uri {
  if (!`${uri}/`.startsWith(`${from}/`)) return uri;
  return to.with({ path: to.path + uri.path.slice(from.path.length) });
}
