import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { DocumentCheck } from "../../../server/src/rules/spelling/document-check.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { WordList } from "../../../server/src/rules/spelling/user-words/word-list.js";

const speller = new Speller(fileURLToPath(new URL("../../../dist/lexicon", import.meta.url)));

/** Exactly the words in «» are flagged, and their first suggestions give `expected`. */
function check(languageId, marked, expected = marked, accepted = []) {
  const text = marked.replace(/[«»]/g, "");
  const documentCheck = new DocumentCheck(speller, new ProseDocument(text, languageId), { accepted });
  const rewritten = (replacement) =>
    documentCheck
      .findings()
      .reduceRight(
        (result, found) => result.slice(0, found.start) + replacement(found) + result.slice(found.end),
        text,
      );
  expect(rewritten(({ word }) => `«${word}»`)).toBe(marked);
  expect(rewritten((found) => documentCheck.advise(found).suggestions[0].text)).toBe(expected);
}

test("a citation is not flagged", () => {
  check("markdown", "Risk fell [@okonkwo2019stat, p. 4], as @xqztvb says [see @xqztvb, pp. 4-5; -@vbnqx].");
});

test("LaTeX in Markdown is not flagged", () => {
  check("markdown", "Patients with \\gls{hfpef} had «dyspnia».", "Patients with \\gls{hfpef} had dyspnea.");
});

test("LaTeX's options are not flagged, and its headings are", () => {
  const options = "\\hypersetup{colorlinks,pdftitle={x}}\n";
  check("latex", `${options}\\section{«Pnuemonia»}`, `${options}\\section{Pneumonia}`);
});

test("code, maths, keys, addresses and tags are not flagged, and link text and alt text are", () => {
  const rest =
    '---\nxqztvb: 1\n---\n`xqztvb` $xqztvb$ https://example.org/_xqztvb_/a*b*c xqztvb@example.org /usr/xqztvb C:\\xqztvb\\a.txt doi:10.1000/xqztvb <b xqztvb="vbnqx">\n\n';
  check(
    "markdown",
    `${rest}[«asprin»](xqztvb) ![«asprin»](xqztvb.png)`,
    `${rest}[aspirin](xqztvb) ![aspirin](xqztvb.png)`,
  );
});

test.each(["plaintext", "markdown", "latex", "html"])("in %s an emoji, a BOM and CRLF move no range", (languageId) => {
  check(languageId, "\uFEFF😀 Give\r\n\r\n«asprin»\r\n", "\uFEFF😀 Give\r\n\r\naspirin\r\n");
});

test("a word that markup splits is read whole, and mended inside its markup", () => {
  check("markdown", "**Hyper**tension, Sj&ouml;gren, HbA~1c~ and C<sub>max</sub>");
  check("markdown", "**«Hyper**tention» and «hyper *tention»*", "**Hyper**tension and hyper*tension*");
  check("latex", "M\\'eni\\`ere and «Sj\\\"{o}gran»", "M\\'eni\\`ere and Sj\\\"{o}gren");
  check("plaintext", "hyper\u00ADtension");
});

test("a listed phrase holds across emphasis and a wrapped line", () => {
  check("markdown", "The *xqztvb*\r\nvbnqx test.", undefined, [new WordList(["xqztvb vbnqx"])]);
});
