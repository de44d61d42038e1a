import { escapeAs } from "./escape.js";
import { formatOf } from "./languages.js";

/** Lines of plain text as a bulleted list in the format, or one a line where it has none. */
export function listAs(languageId: string, items: string[]): string {
  const [opening, before, after, closing] = LISTS[formatOf(languageId).ids[0]] ?? ["", "", "", ""];
  return opening + items.map((item) => before + escapeAs(languageId, item) + after).join("\n") + closing;
}

type List = [opening: string, beforeItem: string, afterItem: string, closing: string];

const DASHES: List = ["", "- ", "", ""];

const LISTS: Record<string, List | undefined> = {
  markdown: DASHES,
  quarto: DASHES,
  rmd: DASHES,
  typst: DASHES,
  restructuredtext: DASHES,
  asciidoc: DASHES,
  latex: ["\\begin{itemize}\n", "  \\item ", "", "\n\\end{itemize}"],
  html: ["<ul>\n", "  <li>", "</li>", "\n</ul>"],
};
