import {
  applyFixes,
  type Assistant,
  DOCUMENT_LIMIT_BYTES,
  type DocumentOptions,
  documentTooLarge,
  languageForPath,
  type OpenDocument,
} from "../assistant.js";
import { type LocatedFinding, locateFindings, positionFinder } from "./findings.js";
import { note, print } from "./output.js";
import { readText, STDIN } from "./read-text.js";

/** One file's findings. With `fix` they are those that remain, at their places in the corrected text. */
export async function checkFile(
  assistant: Assistant,
  path: string,
  options: FileOptions,
  documentOptions: DocumentOptions,
): Promise<LocatedFinding[]> {
  const { byteOrderMark, text } = await readText(path, { bytes: DOCUMENT_LIMIT_BYTES, refusal: documentTooLarge });
  const document = assistant.open(text, options.language ?? languageForPath(path) ?? "plaintext", documentOptions);
  if (options.fix) await fix(document, path, byteOrderMark);
  if (options.context) await document.readInContext();
  const findings = await document.check();
  return locateFindings(path, { byteOrderMark, text: document.text }, findings);
}

export interface FileOptions {
  fix?: boolean;
  context?: boolean;
  language?: string;
}

async function fix(document: OpenDocument, path: string, byteOrderMark: string): Promise<void> {
  const { text } = document;
  const fixes = await document.fixes();
  document.update(applyFixes(text, fixes));
  if (path === STDIN) await print(byteOrderMark + document.text);
  else if (fixes.length > 0) await rewrite(path, byteOrderMark + text, byteOrderMark + document.text);

  const positionOf = positionFinder(text);
  for (const { start, end, text: replacement } of fixes) {
    const { line, column } = positionOf(start);
    note(`${path}:${line}:${column}: fixed: ${text.slice(start, end)} -> ${replacement}`);
  }
}

async function rewrite(path: string, asRead: string, corrected: string): Promise<void> {
  const { rewriteDocument } = await import("../disk/rewrite-document.js");
  await rewriteDocument(path, Buffer.from(asRead), Buffer.from(corrected));
}
