import {
  applyFixes,
  type Assistant,
  describeWordsLeft,
  DOCUMENT_LIMIT_BYTES,
  type DocumentOptions,
  documentTooLarge,
  isWordFile,
  languageForPath,
  type OpenDocument,
  UNKNOWN_LANGUAGE,
} from "../assistant.js";
import { FileError } from "../disk/file-error.js";
import { printDiff } from "./diff.js";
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
  if (await isWordFile(path)) return checkWordFile(assistant, path, options, documentOptions);
  const { byteOrderMark, text } = await readText(path, { bytes: DOCUMENT_LIMIT_BYTES, refusal: documentTooLarge });
  const languageId = options.language ?? (path === STDIN ? "plaintext" : languageForPath(path)) ?? UNKNOWN_LANGUAGE;
  if (languageId === UNKNOWN_LANGUAGE) note(`${path}: ${UNREAD_FORMAT}`);
  const document = assistant.open(text, languageId, documentOptions);
  if (options.fix) await fix(document, path, byteOrderMark);
  if (options.diff) await printDiff(document, path, byteOrderMark);
  if (options.context) await document.readInContext();
  const findings = await document.check();
  return locateFindings(path, { byteOrderMark, text: document.text }, findings);
}

export interface FileOptions {
  fix?: boolean;
  diff?: boolean;
  context?: boolean;
  language?: string;
}

const UNREAD_FORMAT =
  "Ossicle does not read this format, so it is checked as plain text and never fixed. --language names a format.";

async function checkWordFile(
  assistant: Assistant,
  path: string,
  options: FileOptions,
  documentOptions: DocumentOptions,
): Promise<LocatedFinding[]> {
  if (options.fix || options.diff) {
    throw new FileError(`${path} is a Word document, and was left alone. "ossicle review" tracks the fixes in a copy.`);
  }
  const document = await assistant.openWord(path, documentOptions);
  for (const notice of document.notices) note(`ossicle: ${path}: ${notice}`);
  // Without its story, which would keep the whole document in memory until the report is printed.
  return (await document.check(options)).map((finding) => ({ ...finding, story: undefined, file: path }));
}

async function fix(document: OpenDocument, path: string, byteOrderMark: string): Promise<void> {
  const { text } = document;
  const { fixes, wordsLeft } = await document.fixPlan();
  document.update(applyFixes(text, fixes));
  if (path === STDIN) await print(byteOrderMark + document.text);
  else if (fixes.length > 0) await rewrite(path, byteOrderMark + text, byteOrderMark + document.text);

  const positionOf = positionFinder(text);
  for (const { start, end, text: replacement } of fixes) {
    const { line, column } = positionOf(start);
    note(`${path}:${line}:${column}: fixed: ${text.slice(start, end)} -> ${replacement}`);
  }
  if (wordsLeft > 0) note(`${path}: ${describeWordsLeft(wordsLeft)}.`);
}

async function rewrite(path: string, asRead: string, corrected: string): Promise<void> {
  const { rewriteDocument } = await import("../disk/rewrite-document.js");
  await rewriteDocument(path, Buffer.from(asRead), Buffer.from(corrected));
}
