import { lstatSync } from "node:fs";
import { UserError, type WordScope } from "../assistant.js";
import type { Session } from "./session.js";

export function wordListPaths({ assistant, folders }: Session, uri?: string): Partial<Record<WordScope, string>> {
  const root = folders.wordListFolderOf(uri);
  return { workspace: root && assistant.wordListPath("workspace", root), user: assistant.wordListPath("user") };
}

export async function addWord(
  { assistant, documents, editor, folders }: Session,
  { uri, word, scope }: { uri?: string; word: string; scope: WordScope },
): Promise<null> {
  const root = folders.wordListFolderOf(uri);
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
