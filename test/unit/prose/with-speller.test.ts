import { test } from "vitest";
import { expectMarked } from "../marked-document.js";

const check = (languageId, marked, expected, words) => expectMarked(marked, expected, { languageId, words });

test("a citation is not flagged", async () => {
  await check("markdown", "Risk fell [@okonkwo2019stat, p. 4], as @xqztvb says [see @xqztvb, pp. 4-5; -@vbnqx].");
});

test("LaTeX in Markdown is not flagged", async () => {
  await check("markdown", "Patients with \\gls{hfpef} had «dyspnia».", "Patients with \\gls{hfpef} had dyspnea.");
});

test("LaTeX's options are not flagged, and its headings are", async () => {
  const options = "\\hypersetup{colorlinks,pdftitle={x}}\n";
  await check("latex", `${options}\\section{«Pnuemonia»}`, `${options}\\section{Pneumonia}`);
});

test("code, maths, keys, addresses and tags are not flagged, and link text and alt text are", async () => {
  const rest =
    '---\nxqztvb: 1\n---\n`xqztvb` $xqztvb$ https://example.org/_xqztvb_/a*b*c xqztvb@example.org /usr/xqztvb C:\\xqztvb\\a.txt doi:10.1000/xqztvb <b xqztvb="vbnqx">\n\n';
  await check(
    "markdown",
    `${rest}[«asprin»](xqztvb) ![«asprin»](xqztvb.png)`,
    `${rest}[aspirin](xqztvb) ![aspirin](xqztvb.png)`,
  );
});

test.each(["plaintext", "markdown", "latex", "html"])(
  "in %s an emoji, a BOM and CRLF move no range",
  async (languageId) => {
    await check(languageId, "\uFEFF😀 Give\r\n\r\n«asprin»\r\n", "\uFEFF😀 Give\r\n\r\naspirin\r\n");
  },
);

test("a word that markup splits is read whole, and mended inside its markup", async () => {
  await check("markdown", "**Hyper**tension, Sj&ouml;gren, HbA~1c~ and C<sub>max</sub>");
  await check("markdown", "**«Hyper**tention» and «hyper *tention»*", "**Hyper**tension and hyper*tension*");
  await check("latex", "M\\'eni\\`ere and «Sj\\\"{o}gran»", "M\\'eni\\`ere and Sj\\\"{o}gren");
  await check("plaintext", "hyper\u00ADtension");
});

test("a listed phrase holds across emphasis and a wrapped line", async () => {
  await check("markdown", "The *xqztvb*\r\nvbnqx test.", undefined, ["xqztvb vbnqx"]);
});
