import { watchFile } from "node:fs";
import { basename } from "node:path";
import { CONFIGURATION_FILE } from "../assistant.js";
import type { Session } from "./session.js";

/**
 * Checks again whenever a configuration file, a word list or a dictionary changes on disk. Polling asks nothing of the
 * editor, and works for a file that does not exist yet, that is replaced when saved, or that lies on a network drive.
 */
export function watchFiles({ assistant, documents }: Session): void {
  const watched = new Set<string>();
  const follow = (path: string): void => {
    documents.reconfigure();
    if (basename(path) === CONFIGURATION_FILE) return;
    assistant.reloadWordLists();
    documents.recheck();
  };

  documents.onConfigured(({ dependsOn, options: { dictionaries = [] } }) => {
    const dictionaryFiles = dictionaries.flatMap((dic) => [dic, dic.replace(/dic$/, "aff")]);
    for (const path of [assistant.wordListPath("user"), ...dictionaryFiles, ...dependsOn]) {
      if (watched.has(path)) continue;
      watched.add(path);
      watchFile(path, { interval: POLL_INTERVAL_MS, persistent: false }, (now, before) => {
        // A file that is missing from the start is reported once too, with no times at all.
        if (now.mtimeMs !== 0 || before.mtimeMs !== 0) follow(path);
      });
    }
  });
}

const POLL_INTERVAL_MS = 500;
