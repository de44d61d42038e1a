import { type Command, Option } from "commander";
import {
  type AbbreviationDefinition,
  type Assistant,
  DOCUMENT_LIMIT_BYTES,
  documentTooLarge,
  isWordFile,
  LANGUAGE_IDS,
  languageForPath,
} from "../assistant.js";
import { optionsForPath } from "./file-options.js";
import { findFiles } from "./find-files.js";
import { positionFinder } from "./findings.js";
import { isExpected, note, print, printable, reportError } from "./output.js";
import { explainFileError, readText } from "./read-text.js";
import { type Product, withAssistant } from "./session.js";

export function addAbbreviationsCommand(program: Command, product: Product): void {
  program
    .command("abbreviations")
    .description("list the abbreviations that files define")
    .argument("<path...>", "files, folders, or - for standard input")
    .addOption(new Option("--format <format>", "how they are printed").choices(["text", "json"]).default("text"))
    .addOption(new Option("--language <id>", "the markup, where the file's name does not say").choices(LANGUAGE_IDS))
    .option("--docx", "take the Word documents in a folder too")
    .action((paths: string[], options: Options) =>
      withAssistant(product, {}, (assistant) => list(assistant, paths, options)),
    );
}

interface Options {
  format: "text" | "json";
  language?: string;
  docx?: boolean;
}

interface Row extends AbbreviationDefinition {
  file: string;
  line: number;
  column: number;
  /** Of a Word document. */
  part?: string;
}

/** A file that cannot be read is named, and the rest are listed. */
async function list(assistant: Assistant, paths: string[], { format, language, docx }: Options): Promise<void> {
  const rowsByFile: Row[][] = [];
  let hasFailed = false;
  const fail = (error: unknown): void => {
    if (!isExpected(error)) throw error;
    reportError(error);
    hasFailed = true;
  };
  for (const file of await findFiles(paths, { docx }, (error, folder) =>
    fail(explainFileError(error, `Cannot read ${folder}`)),
  )) {
    try {
      const { ignoredBy } = await optionsForPath(file);
      if (!ignoredBy) rowsByFile.push(await definitionsIn(assistant, file, language));
      else if (paths.includes(file)) note(`ossicle: ${file} is left out by ignorePaths in ${ignoredBy}.`);
    } catch (error) {
      fail(error);
    }
  }
  // Where no file could be read, an empty list would say that none defines anything.
  if (hasFailed && rowsByFile.length === 0) return;
  await print(format === "json" ? asJson(rowsByFile.flat()) : asText(rowsByFile.flat()));
}

async function definitionsIn(assistant: Assistant, file: string, language?: string): Promise<Row[]> {
  if (await isWordFile(file)) {
    const document = await assistant.openWord(file, { rules: [{ all: "off" }] });
    return (await document.abbreviations()).map((definition) => ({ file, ...definition }));
  }
  const { byteOrderMark, text } = await readText(file, { bytes: DOCUMENT_LIMIT_BYTES, refusal: documentTooLarge });
  const languageId = language ?? languageForPath(file) ?? "plaintext";
  const definitions = await assistant.open(text, languageId, { rules: [{ all: "off" }] }).abbreviations.definitions();
  const positionOf = positionFinder(text);
  const shift = byteOrderMark.length;
  return definitions.map(({ short, long, start, end, uses }) => ({
    file,
    short,
    long,
    start: start + shift,
    end: end + shift,
    uses,
    ...positionOf(start),
  }));
}

function asJson(rows: Row[]): string {
  return rows.length === 0 ? "[]\n" : `[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]\n`;
}

function asText(rows: Row[]): string {
  const lines = rows.map(
    ({ file, line, column, short, long, uses, part = "body" }) =>
      `${file}:${line}:${column}: ${short}: ${long} (${uses} ${uses === 1 ? "use" : "uses"})${part === "body" ? "" : ` (in ${part})`}\n`,
  );
  return printable(lines.join(""));
}
