import { expect, test } from "vitest";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { plainText } from "../../../server/src/prose/plain-text.js";
import { splitSentences } from "../../../server/src/prose/sentences.js";

test.each([
  [
    "markdown",
    "# Plan\r\nGive **5 mg** of [it](http://a.b) [@lee2020].\r\n\r\n```\r\nx\r\n```\r\n- `INR` &lt; 2\r\n- $p \\le 0.05$",
    "Plan\n\nGive 5 mg of it.\n\nINR < 2\n\np ≤ 0.05",
  ],
  ["markdown", "10^9^/L, 10<sup>9</sup>/L, 2*3*4 and take .5 mg", "10^9/L, 10^9/L, 2*3*4 and take .5 mg"],
  ["markdown", "5^th^ day, 1~2 mg or 3~4 mg", "5^th day, 1~2 mg or 3~4 mg"],
  ["markdown", "Give 5 mg @ 8 am, or @0800.", "Give 5 mg @ 8 am, or @0800."],
  [
    "latex",
    "\\section{Dose}Give 5\\,mg \\emph{not} \\SI{10}{mg}~\\cite{a}, 1--2 times in 5\\%.% why",
    "Dose\n\nGive 5 mg not 10 mg, 1–2 times in 5%.",
  ],
  ["latex", "Give 1\\,000 or \\dose{25} mg, \\emph{1}{2}", "Give 1 000 or 25 mg, 12"],
  ["html", "<h1>Dose</h1><p>Give 5&nbsp;mg <b>no</b>t</p><ul><li>a<li>b</ul>", "Dose\n\nGive 5 mg not\n\na\n\nb"],
  ["rst", "Dose\n====\nGive *no* ``INR`` test [1]_::\n\n  x\n\nDone.", "Dose\n\nGive no INR test :\n\nDone."],
  ["asciidoc", "== Dose\nGive *no* https://a.b[test].", "Dose\n\nGive no test."],
  ["typst", "= Dose\nGive *no* #emph[test] @lee.", "Dose\n\nGive no test."],
  ["plaintext", "\uFEFFGive *5* mg.\r\rDone.", "Give *5* mg.\n\nDone."],
])("%s loses its markup and keeps its numbers (%#)", (languageId, text, expected) => {
  expect(plainText(new ProseDocument(text, languageId))).toBe(expected);
});

test("a selection is read in the light of the document around it", () => {
  const text = "Before **a bold claim** after.\n\n```\ncode here\n```";
  const document = new ProseDocument(text, "markdown");
  expect(plainText(document, { start: text.indexOf("bold"), end: text.indexOf(".") })).toBe("bold claim after");
  expect(plainText(document, { start: text.indexOf("code"), end: text.length })).toBe("");
  expect(plainText(document, { start: 3, end: 3 })).toBe("");
});

test.each([
  "Dr. Lee gave 2.5 mg q.i.d. for a week.| It helped.",
  "Take it b.i.d.| Then stop.",
  "Some drugs, e.g. Warfarin, need tests (see Fig. 2).| Lee et al. (2020) agree.",
  "E. coli grew.| J. R. Smith gave vitamin D.| Levels rose.",
  "my mother is ill. |is it serious?| please help!!| thanks",
  'He said "stop."| She did... and then left.',
  "It was no.| No. 5 was next.",
  "The line is wrapped by an editor at a fixed width, so the\nNational name goes on.",
  "CHIEF COMPLAINT|\nCough for a week|\n\nplan|\nBP: 120/80|\nHR: 70",
  "# Pneumonia: day 3 of ceftriaxone, and now afebrile on room air|\n# AKI, resolving|\n#L NOF",
])("sentences end at the bars: %j", (marked) => {
  const text = marked.replaceAll("|", "");
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(
    marked.split("|").map((sentence) => sentence.trim()),
  );
});

test("the numbers of a list in one line are no sentences", () => {
  const text = "Impression: 1. Colitis. 2. A cyst. Pain score: 3. See Fig. 2. Review.";
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    "Impression: 1. Colitis.",
    "A cyst.",
    "Pain score: 3.",
    "See Fig. 2.",
    "Review.",
  ]);
});

test("each line of a list is a sentence, without its marker", () => {
  const text = "Plan:\r\n1. rest\r\n2) fluids\r\n- review";
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    "Plan:",
    "rest",
    "fluids",
    "review",
  ]);
});
