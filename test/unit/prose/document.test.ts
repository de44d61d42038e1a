import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { LONGEST_BLOCK } from "../../../server/src/prose/block-cuts.js";
import { sentencesOf } from "../../../server/src/prose/context.js";
import { MAX_DOCUMENT_BYTES, ProseDocument } from "../../../server/src/prose/document.js";
import { readMarkdown } from "../../../server/src/prose/formats/markdown.js";
import { Markup } from "../../../server/src/prose/markup.js";
import { plainText } from "../../../server/src/prose/plain-text.js";
import { queryAround, wildcardAt } from "../../../server/src/prose/wildcards.js";
import { newAssistant } from "../marked-document.js";
import { expectFindings, open, speller } from "./marked-text.js";
import { SAMPLES } from "./samples.js";

/** OSSICLE_FUZZ=20 runs twenty times as many cases, from a new seed. */
const FUZZ = Number(process.env.OSSICLE_FUZZ ?? 0);
const runs = (count) => (FUZZ ? { numRuns: count * FUZZ } : { numRuns: count, seed: 7 });

const ODD = [
  "\n",
  "\n\n",
  "\r",
  "\r\n",
  " ",
  "    ",
  "\t",
  "qq",
  "😀",
  "\uD83D",
  "\uFEFF",
  "\u00AD",
  "\0",
  "\u0002",
  " * ",
];
const DIRECTIVES = ["disable", "enable", "disable-line", "disable-next-line", "ignore aqq"];

/** Text made of a format's own samples, whole and in shreds, since random characters seldom make any markup. */
function fragments(languageId) {
  const samples = Object.values(SAMPLES[languageId]).map((sample) => sample.replace(/[«»]/g, ""));
  return fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...new Set(samples.flatMap((it) => it.match(/\\?\w+|(\W)\1*/g)))) },
    { weight: 2, arbitrary: fc.constantFrom(...ODD) },
    fc.constantFrom(...samples),
    fc.constantFrom(...DIRECTIVES.map((name) => `<!-- % // ossicle:${name} -->`)),
  );
}

function texts(languageId, maxLength) {
  return fc.array(fragments(languageId), { maxLength, size: "max" }).map((parts) => parts.join(""));
}

async function expectSoundRanges(text, languageId, offset = 0) {
  const document = new ProseDocument(text, languageId);
  let position = 0;
  for (const finding of await open(text, languageId).check()) {
    const { start, end, word } = finding;
    expect(position <= start && start < end && end <= text.length && text.slice(start, end) === word).toBe(true);
    expect(finding.fix).toBeTypeOf("string");
    position = end;
  }
  for (const sentence of sentencesOf(document)) {
    const { start, end } = sentence.toDocument({ start: 0, end: sentence.text.length });
    expect(0 <= start && start <= end && end <= text.length).toBe(true);
  }
  expect(plainText(document)).not.toMatch(/undefined|NaN/);
  expect(queryAround(document, { start: offset, end: offset }, "#a").query).toContain("#a");
  const star = text.indexOf("*", offset) + 1;
  for (const asked of [false, true]) {
    const found = wildcardAt(document, star, asked, () => false);
    if (found) expect(text.slice(found.span.start, found.span.end)).toContain("*");
  }
}

/** `checked` is called with the prose of each block that is spell-checked. */
function openWatched(text, languageId) {
  const checked = vi.fn();
  const using = newAssistant({ speller: { ...speller, check: (prose) => (checked(prose), speller.check(prose)) } });
  return { document: open(text, languageId, { using }), checked };
}

describe.each(Object.keys(SAMPLES))("in %s", (languageId) => {
  test("any text gives ranges inside it", async () => {
    const property = fc.asyncProperty(texts(languageId, 40), fc.nat(), (text, at) =>
      expectSoundRanges(text, languageId, at % (text.length + 1)),
    );
    await fc.assert(property, runs(150));
  });

  test("edits in any order give the findings of a fresh check", async () => {
    const filler = fc
      .nat(400)
      .map((count) => Array.from({ length: count }, (_, n) => `word ${n} aqq`).join(count % 2 ? "\n" : "\n\n"));
    const long = fc.array(fc.tuple(texts(languageId, 8), filler), { minLength: 6, maxLength: 10 });
    const edit = fc.tuple(fc.nat(), fc.oneof(fc.nat(3), fc.nat(7000)), texts(languageId, 3), fc.nat(3));
    const property = fc.asyncProperty(long, fc.array(edit, { minLength: 4, maxLength: 8 }), async (parts, edits) => {
      const { document, checked } = openWatched(parts.flat().join("\n\n"), languageId);
      for (const [at, length, inserted, blocksRead] of edits) {
        // A check that was cancelled leaves the document partly read.
        const cancel = new AbortController();
        let blocks = 0;
        checked.mockImplementation(() => void (++blocks === blocksRead && cancel.abort()));
        await document.check({ signal: cancel.signal }).catch((error) => expect(error).toBe(cancel.signal.reason));
        const start = at % (document.text.length + 1);
        document.update(document.text.slice(0, start) + inserted + document.text.slice(start + length));
      }
      expect(JSON.stringify(await document.check())).toBe(
        JSON.stringify(await open(document.text, languageId).check()),
      );
    });
    await fc.assert(property, runs(10));
  });
});

test("any cell of a notebook gives ranges inside the file", async () => {
  const property = fc.asyncProperty(fc.array(texts("markdown", 10), { maxLength: 4 }), (source) =>
    expectSoundRanges(JSON.stringify({ cells: [{ cell_type: "markdown", source }] }), "ipynb"),
  );
  await fc.assert(property, runs(100));
});

test("Markdown reads the same when the parser is spared its plain paragraphs", () => {
  const heading = "#\n\n";
  const read = (text) => {
    const markup = new Markup();
    return { state: readMarkdown(text, markup), marks: markup.marks };
  };
  const ends = fc.constantFrom("", "\n", "\n\n");
  const property = fc.property(fc.array(texts("markdown", 6), { maxLength: 4 }), ends, (paragraphs, end) => {
    const text = ["A plain one.", ...paragraphs].join("\n\n").replaceAll("\r", "").trimEnd() + end;
    const { state, marks } = read(heading + text);
    const shifted = marks
      .map((mark) => ({ ...mark, start: mark.start - heading.length, end: mark.end - heading.length }))
      .filter(({ start }) => start >= 0);
    expect(read(text)).toEqual({ state, marks: shifted });
  });
  fc.assert(property, runs(500));
});

describe.each(["plaintext", "markdown", "latex"])("a keystroke in a long %s document", (languageId) => {
  test.each([
    ["paragraphs", (n) => `Paragraph ${n} says what was seen.\n\n`],
    ["lines", (n) => `Line ${n} says what was seen.\n`],
    ["lines that are all the same", () => "This line says what was seen.\n"],
    ["one line", (n) => `Sentence ${n} says what was seen. `],
  ])("of %s is checked again in a twentieth of it", async (_name, part) => {
    const text = `${Array.from({ length: 15_000 }, (_, n) => part(n)).join("")}lastqq`;
    const { document, checked } = openWatched(text, languageId);
    await document.check();
    for (const [key, at] of [
      ["x", 7],
      ["\n", 1000],
      [" ", 200_000],
      ["x", text.length - 20],
    ]) {
      checked.mockClear();
      document.update(document.text.slice(0, at) + key + document.text.slice(at));
      expect((await document.check()).map(({ end }) => end)).toEqual([document.text.length]);
      expect(checked.mock.calls.flatMap(([prose]) => prose).join("").length).toBeLessThan(text.length / 20);
    }
  });
});

test("a document past 20 MB is refused by its size in UTF-8, and the text before that edit is kept", () => {
  const document = new ProseDocument("a".repeat(MAX_DOCUMENT_BYTES), "markdown");
  expect(() => document.update(`${document.text}a`)).toThrow(/20 MB/);
  expect(document.text).toHaveLength(MAX_DOCUMENT_BYTES);
  expect(() => new ProseDocument("é".repeat(MAX_DOCUMENT_BYTES / 2 + 1), "markdown")).toThrow(/20 MB/);
});

// Each of these once took a parser quadratic time, or would exhaust the stack of one that recurses.
const HOSTILE = [
  ">",
  "1. ",
  ": ",
  " ",
  "[a](",
  "![",
  "*a **b ",
  '<a b="',
  "<div>",
  "{",
  "\\emph{",
  "#a([",
  "$",
  "ossicle:ignore ",
];

test.each(Object.keys(SAMPLES))(
  "in %s, hostile text is read in small blocks with a short parser state",
  (languageId) => {
    for (const unit of HOSTILE) {
      const blocks = new ProseDocument(unit.repeat(13_000 / unit.length), languageId).blocksIn();
      expect(Math.max(...blocks.map(({ start, end }) => end - start)), unit).toBeLessThanOrEqual(LONGEST_BLOCK);
      expect(Math.max(...blocks.map(({ state }) => state.length)), unit).toBeLessThan(LONGEST_BLOCK / 4);
    }
  },
);

test("prose is still found under any depth of nesting", async () => {
  await expectFindings("markdown", `${"> - ".repeat(1000)}«deepqq» \`qq\``);
  await expectFindings("latex", `${"\\emph{".repeat(5000)} «deepqq» ${"}".repeat(5000)}`);
  await expectFindings("html", `${"<div>".repeat(5000)}«deepqq»`);
});
