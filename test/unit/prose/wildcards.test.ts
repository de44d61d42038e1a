import { describe, expect, test } from "vitest";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { queryAround } from "../../../server/src/prose/wildcards.js";
import { assistant } from "../marked-document.js";

/** The wildcard at the ‸. */
function at(marked, languageId = "markdown", asked = false) {
  return assistant.open(marked.replace("‸", ""), languageId).wildcardAt(marked.indexOf("‸"), asked);
}

const LANGUAGES = ["plaintext", "markdown", "latex", "rst", "asciidoc", "typst", "html", "git-commit"];

describe.each(LANGUAGES)("in %s", (languageId) => {
  test("a lone star is a wildcard in its sentence", () => {
    expect(at("It was bad. She went to intensive care *‸. She got well.", languageId)).toEqual({
      span: { start: 39, end: 40 },
      typed: "*",
      narrowing: "",
      query: "She went to intensive care *.",
      before: "It was bad.",
      after: "She got well.",
    });
  });

  test.each([
    "* item",
    "Plan:\n  * item",
    "- * item",
    "1. * item",
    "* * *",
    "It is **bold**",
    "**bold**",
    "It grew *E. coli*",
    "*E. coli*",
    "It was *in vivo*",
    "at p<0.05*",
    "rose (n=4)*",
    "*Significant",
    "so 2 * 3",
    "\\section*",
    "has HLA-B*57:01",
    "see *.csv",
    "total = rate * time",
  ])("after typing %j, Enter has no list to accept", (typed) => {
    expect(at(`${typed}‸`, languageId)).toBeUndefined();
  });

  test.each([
    "*‸ item",
    "a\n\n  *‸ item",
    "so 2 *‸ 3",
    "so x *‸ y",
    "5 mg *‸ 3",
    "\\section*‸",
    "p<0.05*‸",
    "a *E. coli*‸",
    "a **b**‸",
    "a *b‸ c*",
  ])("%j is no wildcard even when asked", (marked) => expect(at(marked, languageId, true)).toBeUndefined());

  test.each(["hyper*‸", "*itis‸", "*‸itis", "c*‸itis", "non-*‸"])("the shape %j completes when asked", (shape) => {
    const operator = shape.replace("‸", "");
    const found = at(`He has ${shape} now.`, languageId, true);
    expect(found).toMatchObject({ query: `He has ${operator} now.`, span: { start: 7, end: 7 + operator.length } });
    expect(at(`He has ${shape} now.`, languageId)?.query).not.toBe(found.query);
  });
});

test("a bullet and a product open no list while they are half typed", () => {
  for (const marked of ["*‸", "Text.\n*‸", "> *‸", "- [ ] *‸", "| a | *‸", "so 2 *‸", "was 0.5 *‸", "dose = rate *‸"]) {
    expect(at(marked), marked).toBeUndefined();
  }
  expect(at("Take 2 *‸ daily.", "markdown", true).query).toBe("Take 2 * daily.");
  expect(at("She went to intensive care\n*‸", "markdown", true).query).toBe("She went to intensive care *");
});

test.each(["Give 500 mg *‸", "He has COVID-19 *‸", "He is a *‸ 40 times", "The mean (n = 4) was *‸", "- She has *‸"])(
  "%j is a wildcard for all its numbers",
  (marked) => expect(at(marked)?.typed).toBe("*"),
);

test.each([
  ["markdown", "It rose in 2019. *‸"],
  ["plaintext", "It was “worse.” *‸"],
  ["plaintext", "It was worse.12 *‸"],
  ["markdown", "## Baseline characteristics *‸"],
  ["markdown", "Baseline characteristics *‸\n---"],
  ["markdown", "| Mean age *‸ | 61 |"],
  ["markdown", "Mean age *‸ | 61"],
  ["plaintext", "Drug\tMean age *‸"],
  ["plaintext", "Table 2. Adverse events by group *‸"],
  ["plaintext", "Materials and Methods *‸"],
  ["latex", "\\section{Adverse events *‸}"],
  ["latex", "61 & mean age *‸"],
  ["typst", "== Adverse events *‸"],
  ["html", "<td>Mean age *‸</td>"],
])("a star that may mark a footnote waits to be asked in %s: %j", (languageId, marked) => {
  expect([at(marked, languageId), at(marked, languageId, true)?.typed]).toEqual([undefined, "*"]);
});

test.each(["She *‸", "The *‸", "Diagnosis: *‸", "Table 2 shows the *‸", "# Title\nIt was *‸", "It was bad. He *‸"])(
  "%j marks no footnote",
  (marked) => expect(at(marked)?.typed).toBe("*"),
);

test.each(["markdown", "plaintext"])("two shapes on a line of %s are no emphasis, when asked", (languageId) => {
  const queryAt = (marked) => at(marked, languageId, true)?.query;
  expect(queryAt("He has acute *itis‸ and hyper* now.")).toMatch(/^He has acute \*itis and hyper(\\\*)? now\.$/);
  expect(queryAt("He has acute *itis and hyper*‸ now.")).toMatch(/^He has acute (\\\*)?itis and hyper\* now\.$/);
  expect(at("He has acute *itis and hyper*‸", languageId)).toBeUndefined();
  expect(queryAt("It was *very severe*‸")).toBeUndefined();
  expect(queryAt("He has type 2 *‸")).toBe("He has type 2 *");
});

test("letters after a lone star narrow the list, until they can no longer be one word", () => {
  expect(at("intensive care *un‸ now")).toMatchObject({ typed: "*un", narrowing: "un", query: "intensive care * now" });
  const narrowings = [..."*E. coli*"].map((_, index) => at(`It grew ${"*E. coli*".slice(0, index + 1)}‸`)?.narrowing);
  expect(narrowings).toEqual(["", ...Array(8).fill(undefined)]);
});

test("up to three stars are one wildcard", () => {
  expect(at("a history of * *‸")).toMatchObject({ span: { start: 13, end: 16 }, query: "a history of * *" });
  expect(at("a history of *‸ * * here")).toMatchObject({ typed: "*", query: "a history of * * * here" });
  expect(at("a history of * * * *‸")).toBeUndefined();
});

test.each([
  ["markdown", "see `the *‸ here`"],
  ["markdown", "```\nthe *‸\n```"],
  ["markdown", "see $rate *‸ time$"],
  ["markdown", "see <!-- the *‸ -->"],
  ["markdown", "see the \\*‸"],
  ["latex", "see $rate *‸ time$"],
  ["latex", "% see the *‸"],
  ["html", "<style>see the *‸ {}</style>"],
])("a star outside the prose of %s is none: %j", (languageId, marked) => {
  expect(at(marked, languageId, true)).toBeUndefined();
});

test("the query has no markup, and no operator but the one asked about", () => {
  const marked = "# Title\r\n* The **first** [sic] of * #2\r\n  [cases](http://a.b) [@lee] had *‸ {now}.";
  expect(at(marked)).toMatchObject({
    query: "The first \\[sic\\] of \\* \\#2 cases had * \\{now\\}.",
    before: "Title",
  });
});

test("a sentence that never ends gives a query of bounded length", () => {
  const { query } = at(`${"word ".repeat(50_000)}*‸${" word".repeat(50_000)}`);
  expect(query).toMatch(/^(word ){70,80}\*( word){70,80}$/);
});

test.each([
  ["markdown", "[of with]"],
  ["latex", "{a b c}"],
  ["typst", "#severe"],
])("in %s the selection %s is the operator of its sentence", (languageId, operator) => {
  const document = new ProseDocument(`One. He died ${operator} it. Two.`, languageId);
  const selection = { start: 12, end: 14 + operator.length };
  expect(queryAround(document, selection)).toEqual({ query: `He died ${operator} it.`, before: "One.", after: "Two." });
  expect(queryAround(document, selection, "#bad").query).toBe("He died #bad it.");
});
