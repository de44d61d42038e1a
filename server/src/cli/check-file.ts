import { access, constants, readFile, stat } from "node:fs/promises";
import {
  applyFixes,
  type Assistant,
  type Dialect,
  DOCUMENT_LIMIT_BYTES,
  documentTooLarge,
  languageForPath,
  type OpenDocument,
  type RuleSettings,
} from "../assistant.js";
import { findWorkspaceRoot } from "./find-files.js";
import { type LocatedFinding, locateFindings, positionFinder } from "./findings.js";
import { note, print } from "./output.js";
import { explainFileError, FileError, readText, STDIN } from "./read-text.js";

/** One file's findings. With `fix` they are those that remain, at their places in the corrected text. */
export async function checkFile(assistant: Assistant, path: string, options: FileOptions): Promise<LocatedFinding[]> {
  const { byteOrderMark, text } = await readText(path, { bytes: DOCUMENT_LIMIT_BYTES, refusal: documentTooLarge });
  const document = assistant.open(text, options.language ?? languageForPath(path) ?? "plaintext", {
    workspaceRoot: findWorkspaceRoot(path),
    dialect: options.dialect,
    dictionaries: options.dictionary,
    rules: [options.rules ?? {}],
  });
  if (options.fix) await fix(document, path, byteOrderMark);
  if (options.context) await document.readInContext();
  const findings = await document.check();
  return locateFindings(path, { byteOrderMark, text: document.text }, findings);
}

export interface FileOptions {
  fix?: boolean;
  context?: boolean;
  dialect?: Dialect;
  language?: string;
  dictionary?: string[];
  rules?: RuleSettings;
}

const OWNER_MAY_WRITE = 0o200;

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

/** write-file-atomic follows a link to its target, and keeps the mode and the owner. */
async function rewrite(path: string, asRead: string, corrected: string): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  try {
    // A rename would replace even a read-only file.
    if (!((await stat(path)).mode & OWNER_MAY_WRITE)) throw new FileError(`${path} is read-only, and was left alone.`);
    await access(path, constants.W_OK);
    if ((await readFile(path, "utf8")) !== asRead) {
      throw new FileError(`${path} changed while it was being checked, and was left alone.`);
    }
    await writeFileAtomic(path, corrected);
  } catch (error) {
    throw explainFileError(error, `Cannot write ${path}, which is unchanged`);
  }
}
