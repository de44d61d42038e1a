import { basename, extname } from "node:path";
import { readAsciiDoc } from "./formats/asciidoc.js";
import { readCommitMessage } from "./formats/commit-message.js";
import { readHtml } from "./formats/html.js";
import { readLatex } from "./formats/latex.js";
import { readMarkdown, readMdx } from "./formats/markdown.js";
import { readNotebook } from "./formats/notebook.js";
import { readPlainText } from "./formats/plain.js";
import { readRestructuredText } from "./formats/restructured-text.js";
import { readSweave } from "./formats/sweave.js";
import { readTypst } from "./formats/typst.js";
import { readWordText, WORD_LANGUAGE } from "./formats/word.js";
import type { Reader } from "./markup.js";

export interface Format {
  /** VS Code's language id, then those of other editors and extensions. */
  ids: string[];
  /** Extensions and whole file names, in small letters. */
  files: string[];
  read: Reader;
  /** For a format that cannot be cut into blocks. */
  isReadWhole?: boolean;
  /** What ends a line for a directive, where that is not a line end of the file. */
  lineEnd?: RegExp;
}

const FORMATS: Format[] = [
  { ids: ["plaintext", "text", "txt", "plain"], files: [".txt", ".text"], read: readPlainText },
  { ids: ["markdown", "md", "pandoc"], files: [".md", ".markdown", ".mdown", ".mkd"], read: readMarkdown },
  { ids: ["quarto", "qmd"], files: [".qmd"], read: readMarkdown },
  { ids: ["rmd", "rmarkdown"], files: [".rmd", ".rmarkdown"], read: readMarkdown },
  { ids: ["mdx"], files: [".mdx"], read: readMdx },
  { ids: ["rsweave", "sweave", "rnoweb"], files: [".rnw", ".snw"], read: readSweave },
  { ids: ["latex", "tex", "plaintex"], files: [".tex", ".ltx", ".latex"], read: readLatex },
  { ids: ["restructuredtext", "rst"], files: [".rst", ".rest"], read: readRestructuredText },
  { ids: ["asciidoc", "adoc"], files: [".adoc", ".asciidoc"], read: readAsciiDoc },
  { ids: ["typst", "typ"], files: [".typ"], read: readTypst },
  { ids: ["html", "xhtml"], files: [".html", ".htm", ".xhtml"], read: readHtml },
  {
    ids: ["git-commit", "scminput", "gitcommit"],
    files: ["commit_editmsg", "merge_msg", "tag_editmsg", "squash_msg"],
    read: readCommitMessage,
  },
  { ids: ["ipynb", "jupyter"], files: [".ipynb"], read: readNotebook, isReadWhole: true, lineEnd: /\\n|"source"/ },
];

/** No file or editor holds text in this format: word/ makes it. */
const WORD: Format = { ids: [WORD_LANGUAGE], files: [], read: readWordText };

export const LANGUAGE_IDS: readonly string[] = FORMATS.flatMap(({ ids }) => ids);

export function languageForPath(path: string): string | undefined {
  const name = basename(path).toLowerCase();
  return FORMATS.find(({ files }) => files.includes(extname(name) || name))?.ids[0];
}

/** The id of a file whose name shows no format that is read. */
export const UNKNOWN_LANGUAGE = "unknown";

/** Any other format is checked as plain text. Its code and its keys then look like prose, so it is never fixed. */
export function isRead(languageId: string): boolean {
  return languageId === WORD_LANGUAGE || LANGUAGE_IDS.includes(languageId.toLowerCase());
}

export function formatOf(languageId: string): Format {
  if (languageId === WORD_LANGUAGE) return WORD;
  return FORMATS.find(({ ids }) => ids.includes(languageId.toLowerCase())) ?? FORMATS[0];
}
