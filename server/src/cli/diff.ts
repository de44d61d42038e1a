import { applyFixes, describeWordsLeft, type OpenDocument } from "../assistant.js";
import { note, print, printable } from "./output.js";

/** What `--fix` would change, as a unified diff that `patch` applies. */
export async function printDiff(document: OpenDocument, path: string, byteOrderMark: string): Promise<void> {
  const { fixes, wordsLeft } = await document.fixPlan();
  if (fixes.length > 0) {
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import("diff");
    const [before, after] = [document.text, applyFixes(document.text, fixes)].map((text) => byteOrderMark + text);
    const patch = createTwoFilesPatch(path, path, before, after, undefined, undefined, {
      context: CONTEXT_LINES,
      headerOptions: FILE_HEADERS_ONLY,
    });
    await print(process.stdout.isTTY ? printable(patch.replaceAll("\r\n", "\n")) : patch);
  }
  const changes = `${fixes.length || "no"} ${fixes.length === 1 ? "change" : "changes"}`;
  if (fixes.length + wordsLeft > 0) note(`${path}: --fix would make ${changes}, and ${describeWordsLeft(wordsLeft)}.`);
}

/** A line of prose is often a whole paragraph. */
const CONTEXT_LINES = 1;
