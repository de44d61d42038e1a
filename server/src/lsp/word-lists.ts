import { lstatSync, watchFile } from "node:fs";
import { UserError, type WordScope } from "../assistant.js";
import type { Session } from "./session.js";

/**
 * Checks again whenever a word list or a dictionary changes on disk. Polling asks nothing of the editor, and works
 * for a file that does not exist yet, that is replaced when saved, or that lies on a network drive.
 */
export function watchWordLists({ assistant, documents }: Session): void {
  const watched = new Set<string>();
  const reload = (): void => {
    assistant.reloadWordLists();
    documents.recheck();
  };

  documents.onConfigured(({ options: { workspaceRoot, dictionaries = [] } }) => {
    const paths = [assistant.wordListPath("user"), ...dictionaries.flatMap((dic) => [dic, dic.replace(/dic$/, "aff")])];
    if (workspaceRoot !== undefined) paths.push(assistant.wordListPath("workspace", workspaceRoot));
    for (const path of paths) {
      if (watched.has(path)) continue;
      watched.add(path);
      watchFile(path, { interval: POLL_INTERVAL_MS, persistent: false }, (now, before) => {
        // A file that is missing from the start is reported once too, with no times at all.
        if (now.mtimeMs !== 0 || before.mtimeMs !== 0) reload();
      });
    }
  });
}

export function wordListPaths({ assistant, folders }: Session, uri?: string): Partial<Record<WordScope, string>> {
  const root = uri === undefined ? undefined : folders.rootOf(uri);
  return { workspace: root && assistant.wordListPath("workspace", root), user: assistant.wordListPath("user") };
}

export async function addWord(
  { assistant, documents, editor, folders }: Session,
  { uri, word, scope }: { uri?: string; word: string; scope: WordScope },
): Promise<null> {
  const root = uri === undefined ? undefined : folders.rootOf(uri);
  const path = assistant.wordListPath(scope, root);
  // A cloned repository could otherwise point its word list at any file of the user's.
  if (
    scope === "workspace" &&
    !editor.extension?.trusted &&
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  ) {
    throw new UserError(`${path} is a link, and only a trusted workspace may choose where a word is written.`);
  }
  await assistant.addWord(word, scope, root);
  documents.recheck();
  return null;
}

const POLL_INTERVAL_MS = 500;
