import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "./session.js";
import type { TrackedDocument } from "./tracked-document.js";

/** Reads the sentences with the search models once the writer pauses. Resolves to whether it did. */
export async function runContextPass(
  { editor, models }: Session,
  document: TrackedDocument,
  signal: AbortSignal,
): Promise<boolean> {
  const { open } = await document.view();
  if (!open.checksContext) return false;
  await sleep(SETTLING_MS, undefined, { signal });
  if (!models.canRunUnasked("search")) return false;
  if (document.text.getText().length > LIMIT_CHARACTERS) {
    editor.warnOnce(
      `A document of over ${LIMIT_CHARACTERS.toLocaleString("en")} characters is checked for spelling, but not in context. ` +
        `"ossicle check --context" does both.`,
    );
    return false;
  }

  await models.watch(open.readInContext({ urgency: "background", signal }), signal);
  return true;
}

/** Splitting a document into sentences is wasted if another key follows, or if it was opened only in passing. */
const SETTLING_MS = 700;
/** A long paper. Opening anything larger, such as a log, should not keep a model busy for many minutes unasked. */
const LIMIT_CHARACTERS = 250_000;
