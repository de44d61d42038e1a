import { formatOf } from "./languages.js";

/**
 * Writes paragraphs of plain text so that the format prints them as they are. Unescaped, "5% of patients" would lose
 * its end in LaTeX, and "~5 mg" its "about". A sign that the format would not read as markup stays bare.
 */
export function escapeAs(languageId: string, plain: string): string {
  return ESCAPES[formatOf(languageId).ids[0]]?.(plain) ?? plain;
}

const ESCAPES: Record<string, ((plain: string) => string) | undefined> = {
  markdown: escapeMarkdown,
  quarto: escapeMarkdown,
  rmd: escapeMarkdown,
  // MDX takes any bare `<` or `{` for code.
  mdx: (plain) => escapeMarkdown(plain).replace(/\\.|[<{]/g, (sign) => (sign.length > 1 ? sign : `\\${sign}`)),
  latex: escapeLatex,
  rsweave: escapeLatex,
  typst: (plain) => plain.replace(/[\\#$*_@<`~[\]]|\/(?=\/)|^[-+=/]|(?<=^\d+)\.(?= )/gm, "\\$&"),
  restructuredtext: (plain) => plain.replace(/[\\*`|]|_(?![\p{L}\p{N}])|^(?:[-+:>]|\.\.|\d+[.)] )|(?<=:):$/gmu, "\\$&"),
  // A backslash shows in AsciiDoc unless it stops a whole construct, and a character reference never does.
  asciidoc: (plain) =>
    escapePairs(
      plain,
      /[*_#`^~+]/g,
      asReference,
      /&(?=#?\w+;)|[{[|]|<(?=[<=-])|(?<=[-=])>|^[-*.=:/#]|(?<=^\d+)\.(?= )/gm,
    ),
  html: (plain) => plain.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};

/** LaTeX's default font encoding prints a bare `<` as `¡`. */
const LATEX_NAMES: Record<string, string | undefined> = {
  "\\": "textbackslash{}",
  "~": "textasciitilde{}",
  "^": "textasciicircum{}",
  "<": "textless{}",
  ">": "textgreater{}",
  "|": "textbar{}",
};

function escapeLatex(plain: string): string {
  return plain.replace(/[%&$#_{}\\~^<>|]/g, (sign) => `\\${LATEX_NAMES[sign] ?? sign}`);
}

/** With Pandoc's additions: maths, subscripts, superscripts and citations. */
function escapeMarkdown(plain: string): string {
  const always =
    /[\\`*[]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<![\p{L}\p{N}])[_@]|_(?![\p{L}\p{N}])|^[-+#>]|(?<=^\d+)[.)](?= )/gimu;
  return escapePairs(plain, /[$~^]/g, (sign) => `\\${sign}`, always);
}

/** A `paired` sign is markup only where its paragraph has another, and an `always` sign wherever it stands. */
function escapePairs(plain: string, paired: RegExp, escape: (sign: string) => string, always: RegExp): string {
  const signs = new RegExp(`(${always.source})|${paired.source}`, always.flags);
  return plain.replace(/.+/g, (paragraph) =>
    paragraph.replace(signs, (sign, isAlways) =>
      isAlways || paragraph.indexOf(sign) !== paragraph.lastIndexOf(sign) ? escape(sign) : sign,
    ),
  );
}

function asReference(sign: string): string {
  return `&#${sign.charCodeAt(0)};`;
}
