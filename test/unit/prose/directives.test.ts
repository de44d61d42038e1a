import { describe, expect, test } from "vitest";
import { sentencesOf } from "../../../server/src/prose/context.js";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { expectFindings, open } from "./marked-text.js";

describe.each([
  ["markdown", (text) => `<!-- ${text} -->`],
  ["html", (text) => `<!--${text}-->`],
  ["latex", (text) => `% ${text}`],
  ["typst", (text) => `// ${text}`],
  ["typst", (text) => `/* ${text} */`],
  ["plaintext", (text) => text],
  ["plaintext", (text) => `# ${text}`],
  ["plaintext", (text) => `<!--${text}-->`],
  ["git-commit", (text) => text],
])("in %s (%#)", async (languageId, comment) => {
  test.each(["ossicle", "cspell", "cSpell"])("%s's directives exempt regions, lines and words", async (tool) => {
    const say = (directive) => comment(`${tool}:${directive}`);
    await expectFindings(languageId, `«aqq»\n${say("disable")}\nbqq\n\ncqq\n${say("enable")}\n«dqq»`);
    await expectFindings(languageId, `«aqq»\nbqq ${say("disable-line")}\n«cqq»`);
    await expectFindings(languageId, `«aqq» ${say("disable-next-line")}\nbqq\n«cqq»`);
    await expectFindings(languageId, `Aqq BQQ «cqq»\n\n${say("ignore aqq, Bqq")}\n\nbqq «cqq»`);
  });
});

test.each([
  ["rst", "«aqq»\n\n.. ossicle:disable\n\nbqq\n\n.. ossicle:enable\n\n«cqq»"],
  ["asciidoc", "«aqq»\n// ossicle:disable-next-line\nbqq\n«cqq»"],
  ["markdown", "[//]: # (cspell:words aqq)\n\naqq «bqq»"],
  ["markdown", "---\n# cspell:ignore aqq\ntitle: aqq\n---\n«bqq»"],
  ["markdown", "<!--\n  spell-checker: ignore aqq\n  ossicle:ignore bqq\n-->\naqq bqq «cqq»"],
])("a directive counts in any comment of %s (%#)", (languageId, text) => expectFindings(languageId, text));

test("a directive that is only quoted, or is misspelled, does nothing", async () => {
  await expectFindings("markdown", "`<!-- ossicle:disable -->` «aqq»\n```\n<!-- ossicle:disable -->\n```\n«bqq»");
  await expectFindings("markdown", "Type ossicle:disable «aqq» <!-- ossicle:disabled --> «bqq»");
  await expectFindings("plaintext", "The third ossicle: ignore «aqq»");
});

test("a disabled region runs across blocks, and ends when its directive is deleted", async () => {
  const body = "aqq\n\n".repeat(5000);
  const document = open(`<!-- ossicle:disable -->\n${body}`, "markdown");
  expect(await document.check()).toEqual([]);
  document.update(body);
  expect(await document.check()).toHaveLength(5000);
});

test("the sentences for the context pass leave out markup and disabled text, and map back to the document", () => {
  const text =
    "# Plan\r\nDo a **lumbar**\r\npuncture with `code`.\n\n<!-- ossicle:disable -->\nNot this.\n\n" +
    "Nor <!-- ossicle:enable --> but this.";
  const sentences = sentencesOf(new ProseDocument(text, "markdown"));
  expect(sentences.map((sentence) => sentence.text)).toEqual(["Plan", "Do a lumbar puncture with     .", "but this."]);
  const typed = (sentence, word) => {
    const at = sentence.text.indexOf(word);
    const { start, end } = sentence.toDocument({ start: at, end: at + word.length });
    return text.slice(start, end);
  };
  expect([typed(sentences[1], "lumbar"), typed(sentences[1], "puncture"), typed(sentences[2], "but")]).toEqual([
    "lumbar",
    "puncture",
    "but",
  ]);
});
