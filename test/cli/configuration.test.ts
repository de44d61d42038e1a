import { expect, test } from "vitest";
import { docx, p } from "../fixtures/word/docx.js";
import { expectRefusal, machine } from "./ossicle.js";

const TYPO = "Give asprin.\n";

test("standard input takes the working folder's file, and a flag wins over it", async () => {
  const { json } = machine({ ".ossicle.json": '{ "dialect": "en-GB", "rules": { "consistency": "off" } }' });
  const kinds = async (...flags) =>
    (await json(["check", "-", ...flags], "In the the anemia.")).map(({ kind }) => kind);
  expect(await kinds()).toEqual(["dialect"]);
  expect(await kinds("--dialect", "any", "--rules", "consistency")).toEqual(["consistency"]);
});

test("an ignored file is neither read nor fixed, even when it is named", async () => {
  const files = { ".ossicle.json": '{ "ignorePaths": ["old"] }', "old/a.md": TYPO, "old/b.md": Buffer.of(0xff) };
  const { run, read } = machine(files);
  const stderr = expect.stringMatching(/^ossicle: old\/a\.md is left out by ignorePaths in .+\n$/);
  const result = await run(["check", "--fix", "--format", "json", "old/a.md", "."]);
  expect([result, read("old/a.md")]).toMatchObject([{ status: 0, stdout: "[]\n", stderr }, TYPO]);
});

test("an ignored Word document gets no review, which would read as a clean one", async () => {
  const { run } = machine({ ".ossicle.json": '{ "ignorePaths": ["*.docx"] }', "a.docx": await docx(p(TYPO)) });
  expectRefusal(await run(["review", "a.docx"]), /a\.docx is left out by ignorePaths/);
});

test("a wrong file is named once, nothing below it is fixed, and the rest is", async () => {
  const { run, read } = machine({
    "a/.ossicle.json": '{\n "word": [] }',
    "a/1.md": TYPO,
    "a/2.md": TYPO,
    "b.md": TYPO,
  });
  const { status, stderr } = await run(["check", "--fix", "."]);
  expect(stderr.match(/\.ossicle\.json.*/g)).toEqual([
    '.ossicle.json:2:2: word: There is no such key. Did you mean "words"?',
  ]);
  expect([status, read("a/1.md"), read("b.md")]).toEqual([2, TYPO, "Give aspirin.\n"]);
});
