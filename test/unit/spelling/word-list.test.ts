import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { addToWordList, readWordList } from "../../../server/src/rules/spelling/user-words/word-list.js";

let folder, path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "ossicle-words-"));
  path = join(folder, ".ossicle-words.txt");
});
afterEach(() => rmSync(folder, { recursive: true }));

function listOf(text) {
  writeFileSync(path, text);
  return readWordList(path);
}

test("a missing list is empty", () => {
  expect(readWordList(join(folder, "no", "list.txt")).has("word")).toBe(false);
});

test.each(["\n", "\r\n", "\r"])("a list has words, phrases and comments, with lines that end in %j", (lineEnd) => {
  const list = listOf(["\uFEFFfirst", "# remark", "  zorb  # why", "", "status \t quo", "C#", "co-zorb"].join(lineEnd));
  const words = ["first", "zorb", "status quo", "C#", "co-zorb", "remark", "why", "quo", ""];
  expect(words.filter((word) => list.has(word))).toEqual(words.slice(0, 5));
  expect(list.phrases).toEqual(["status quo", "C#", "co-zorb"]);
});

test("a word counts in any case, Unicode form or apostrophe, and with a possessive ending", () => {
  const list = listOf("Zörb\nO’Zorb\nzorbs\nblip's\n");
  for (const word of ["zörb", "ZÖRB", "Zo\u0308rb", "Zörb’s", "ZÖRB'S", "O'Zorb", "zorbs'", "blip"]) {
    expect(list.has(word), word).toBe(true);
  }
  expect(list.has("Zörbs")).toBe(false);
});

test("a list suggests its own near words, nearest first", () => {
  expect(listOf("zorbatine\nZorbatinib\nother\n").suggest("zorbatinb")).toEqual(["zorbatine", "Zorbatinib"]);
  expect(listOf("zorbatines\nzorbatinib\n").suggest("zorbatinb")).toEqual(["zorbatinib", "zorbatines"]);
});

test.each([
  ["# mine\r\nzebra\r\n\r\nalpha\r\n", "zorb\r\n"],
  ["zebra\r\nalpha", "\r\nzorb\r\n"],
  ["zebra\r", "zorb\r"],
  ["# a comment with no line end", "\nzorb\n"],
  ["\uFEFF", "zorb\n"],
  ["Zo\u0308e  \n", "zorb\n"],
])("adding to %j keeps every old byte", async (old, added) => {
  writeFileSync(path, old);
  await addToWordList(path, "zorb");
  expect(readFileSync(path, "utf8")).toBe(old + added);
});

test("a word is stored once, without its possessive ending, in a folder that is made for it", async () => {
  const nested = join(folder, "a", "b", "words.txt");
  for (const word of ["Zorb’s", "zorb", "ZORB", "Zo\u00ADrb", "Graves'"]) await addToWordList(nested, word);
  expect(readFileSync(nested, "utf8")).toBe("Zorb\nGraves\n");
});

test("words added at the same time are all kept, once each, and no lock is left", async () => {
  const words = ["one", "two", "three", "four"];
  await Promise.all([...words, ...words].map((word) => addToWordList(path, word)));
  expect(readFileSync(path, "utf8").split("\n").sort()).toEqual(["", ...words].sort());
  expect(readdirSync(folder)).toEqual([".ossicle-words.txt"]);
});

test("a lock that a killed process left is taken over", async () => {
  mkdirSync(`${path}.lock`);
  utimesSync(`${path}.lock`, 0, 0);
  await addToWordList(path, "zorb");
  expect(readWordList(path).has("zorb")).toBe(true);
});

test.skipIf(process.platform === "win32")("a list that is a link stays one", async () => {
  writeFileSync(join(folder, "shared.txt"), "old\n");
  symlinkSync("shared.txt", path);
  await addToWordList(path, "zorb");
  expect([lstatSync(path).isSymbolicLink(), readFileSync(path, "utf8")]).toEqual([true, "old\nzorb\n"]);
});

test.each([Buffer.from("Zörb\n", "latin1"), Buffer.from("\uFEFFzorb\n", "utf16le"), Buffer.from("zorb\n", "utf16le")])(
  "a list that is not UTF-8 is refused by name and never written (%#)",
  async (bytes) => {
    writeFileSync(path, bytes);
    expect(() => readWordList(path)).toThrow(`${path} is not UTF-8`);
    await expect(addToWordList(path, "word")).rejects.toThrow(`${path} is not UTF-8`);
    expect(readFileSync(path)).toEqual(bytes);
  },
);

test.each(["", " ", "123", "two\nlines", "#tag", "a #b", "a\0b", "a".repeat(201)])(
  "%j, which would not be read back as it is, is refused",
  async (word) => {
    await expect(addToWordList(path, word)).rejects.toMatchObject({ name: "UserError" });
    expect(readdirSync(folder)).toEqual([]);
  },
);

test("a folder in a list's place is named", async () => {
  mkdirSync(path);
  expect(() => readWordList(path)).toThrow(`${path}: it is not a file`);
  await expect(addToWordList(path, "zorb")).rejects.toMatchObject({ name: "UserError" });
});
