import { describe, expect, test } from "vitest";
import { LANGUAGE_IDS, languageForPath } from "../../../server/src/assistant.js";
import { expectFindings, fixed, open } from "./marked-text.js";
import { OPEN_ENDED_SAMPLES, SAMPLES } from "./samples.js";

describe.each(Object.entries(SAMPLES))("%s", (languageId, samples) => {
  test.each(Object.entries(samples))("%s", (_name, sample) => expectFindings(languageId, sample));

  // Each blank line grows in turn until it is longer than a block, so that a cut must fall inside the construct.
  const withBlankLines = Object.entries(samples).filter(([name, text]) => text.includes("\n\n") && !/rule/.test(name));
  test.each(withBlankLines)("%s, cut between blocks", async (_name, sample) => {
    for (const { index } of sample.matchAll(/\n\n/g)) {
      await expectFindings(languageId, sample.slice(0, index) + "\n".repeat(7000) + sample.slice(index));
    }
  });
});

test.each(Object.entries(OPEN_ENDED_SAMPLES))(
  "in %s, what is never closed runs to the end",
  async (languageId, sample) => {
    await expectFindings(languageId, sample + "\n\nqq".repeat(4000));
  },
);

test.each([
  ["a code fence", "markdown", "```\n", "qq(1)\n", "```\n«afterqq»"],
  ["a fence in a quoted list", "markdown", "> - ```\n", ">   qq\n", ">   ```\n> «afterqq»"],
  ["a nested list", "markdown", "- a\n  1. b\n", "     - «itemqq»\n", ""],
  ["a paragraph with indented lines", "markdown", "a\n", "    «lineqq»\n", ""],
  ["front matter", "markdown", "---\ntitle: a\nlist:\n", "  - keyqq: qq\n", "---\n«afterqq»"],
  ["an abstract", "markdown", "---\nabstract: >\n", "  «textqq»\n", "keyqq: qq\n---\n«afterqq»"],
  ["a line of code", "markdown", "```\n", "qq ", "\n```\n«afterqq»"],
  ["an embedded image", "markdown", "![«altqq»](data:image/png;base64,", "qq/A+", ") «afterqq»"],
  ["an embedded image", "html", '<img alt="«altqq»" src="data:image/png;base64,', "qq/A+", '"> «afterqq»'],
  ["minified markup", "html", "", '<p class="qq qq">«aqq»</p>', ""],
  ["a literal block", "rst", "a::\n\n", "  qq\n", "\n«afterqq»"],
  ["a table", "typst", "#table(\n", "  qq, [«cellqq»],\n", ") «afterqq»"],
  ["one line", "plaintext", "", "«aqq»,", ""],
])("%s in %s may be far longer than a block", async (_name, languageId, opening, repeated, closing) => {
  await expectFindings(languageId, opening + repeated.repeat(3000) + closing);
});

test.each([
  ["markdown", "**hyper**tenqqsion, **hyq**qper", "**hyper**tension, **hy**per"],
  ["html", "Sj&ouml;qqgren <b>aq</b>qb", "Sj&ouml;gren <b>a</b>b"],
  ["latex", 'Sj\\"{o}grqqen \\section{Pneuqqmonia}', 'Sj\\"{o}gren \\section{Pneumonia}'],
  ["plaintext", "\uFEFF😀 a\r\naspqqirin\r\n", "\uFEFF😀 a\r\naspirin\r\n"],
])("a fix in %s keeps the markup in and around its word", async (languageId, text, expected) => {
  expect(await fixed(text, languageId)).toBe(expected);
});

describe("a notebook", () => {
  const cells = [
    { source: ["# «Headqq»\n", "\n", "```\n", "qq\n", "```\n", 'a\t"«quotedqq»" `qq` $\\qq$'], cell_type: "markdown" },
    { cell_type: "code", source: ["qq"], outputs: [{ text: ["qq"], source: "qq" }] },
    {
      cell_type: "markdown",
      metadata: { qq: "qq" },
      source: "«oneqq»\r\n«twoqq»\nqq <!-- ossicle:disable-line -->\n«éqq»",
    },
    { cell_type: "markdown", source: [] },
  ];

  test.each([0, 1])("has findings in its Markdown cells, at offsets into the file, with indent %i", async (indent) => {
    await expectFindings("ipynb", JSON.stringify({ cells, nbformat: 4 }, null, indent));
  });

  test("is still valid after a fix in a word with an escape", async () => {
    const text = '{"cells":[{"cell_type":"markdown","source":["\\ud83d\\ude00 Sj\\u00f6qqgren\\n"]}]}';
    await expectFindings("ipynb", text.replace("Sj\\u00f6qqgren", "«$&»"));
    expect(JSON.parse(await fixed(text, "ipynb")).cells[0].source).toEqual(["😀 Sjögren\n"]);
  });

  test.each(['{"cells":[', "null", '{"worksheets":[]}', `{"cells":[],"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}`])(
    "that is malformed is refused (%#)",
    (text) => expect(open(text, "ipynb").check()).rejects.toThrow(/not a Jupyter notebook/),
  );
});

test("a path gives its language, whatever its case", () => {
  const paths = ["a/B.Rmd", "x.tar.TEX", ".git/COMMIT_EDITMSG", "n.ipynb", "a.py", "md"];
  expect(paths.map(languageForPath)).toEqual(["rmd", "latex", "git-commit", "ipynb", undefined, undefined]);
  expect(new Set(LANGUAGE_IDS).size).toBe(LANGUAGE_IDS.length);
});
