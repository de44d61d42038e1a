/** VS Code's ids of the languages that the server reads. A test holds package.json's activation events to them. */
export const LANGUAGES = [
  "plaintext",
  "markdown",
  "quarto",
  "rmd",
  "mdx",
  "rsweave",
  "latex",
  "tex",
  "restructuredtext",
  "asciidoc",
  "typst",
  "html",
  "git-commit",
];

const WRITABLE_SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

/** What a writer can edit: not git's read-only copies, and not the output panel. */
export const DOCUMENT_SELECTOR = [
  ...LANGUAGES.flatMap((language) => WRITABLE_SCHEMES.map((scheme) => ({ language, scheme }))),
  { language: "scminput" },
];
