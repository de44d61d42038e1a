import { expect, it } from "vitest";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { escapeAs } from "../../../server/src/prose/escape.js";
import { plainText } from "../../../server/src/prose/plain-text.js";

const FORMATS = ["plaintext", "markdown", "quarto", "latex", "typst", "restructuredtext", "asciidoc", "html"];
const TEXTS = [
  "5% had A&E care, at $40 or $50 a visit (p<0.05).",
  "She takes ~5 mg, or~10~mg when #2 hurts, and 10^9 or 10^12^ cells were seen.",
  'Warning: "it *really* hurts, _all_ `day` <b>long</b> &amp; [more](x) {so} @me // or a\\b |c|"',
  "# 1 problem is pain.",
  "- 5 kg in a month.",
  "1. Stop the aspirin.",
];

it.each(FORMATS)("what is escaped as %s is read back as it was", (languageId) => {
  for (const text of TEXTS) expect(plainText(new ProseDocument(escapeAs(languageId, text), languageId))).toBe(text);
});

it("uses each format's own escapes, under any of its names", () => {
  expect(escapeAs("plaintex", "5% had A&E care.")).toBe("5\\% had A\\&E care.");
  expect(escapeAs("typ", "p < 0.05, #2, $5")).toBe("p \\< 0.05, \\#2, \\$5");
  expect(escapeAs("html", "A&E <b")).toBe("A&amp;E &lt;b");
});

it.each(["markdown", "restructuredtext", "asciidoc"])(
  "leaves bare the signs that %s would print anyway",
  (languageId) => {
    const text = 'Is ~5 mg/kg of co-amoxiclav (p < 0.05) safe in A&E, at $5?\n\nWarning: "HbA1c > 9%"';
    expect(escapeAs(languageId, text)).toBe(text);
  },
);
