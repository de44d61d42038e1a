import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import english from "dictionary-en";
import { afterEach, beforeEach, expect, test } from "vitest";
import { loadHunspellDictionary } from "../../../server/src/rules/spelling/user-words/user-dictionaries.js";

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "ossicle-hunspell-"))));
afterEach(() => rmSync(folder, { recursive: true }));

function load(dic, aff) {
  writeFileSync(join(folder, "mine.dic"), dic);
  if (aff !== undefined) writeFileSync(join(folder, "mine.aff"), aff);
  return loadHunspellDictionary(join(folder, "mine.dic"));
}

async function accepted(loading, words) {
  const dictionary = await loading;
  return words
    .split(" ")
    .filter((word) => dictionary.has(word))
    .join(" ");
}

const PLURALS = "SFX S Y 1\nSFX S 0 s .\n";

test.each(["\n", "\r\n", "\r"])("stems take their affixes, in files whose lines end in %j", async (lineEnd) => {
  const saved = (text) => `\uFEFF${text.replaceAll("\n", lineEnd)}`;
  const loading = load(saved("2\nzorb/S\nblip\tpo:noun\n"), saved(`SET UTF-8\n${PLURALS}`));
  expect(await accepted(loading, "zorb Zorbs ZORB zorb’s blip blips constructor")).toBe("zorb Zorbs ZORB zorb’s blip");
});

test("the English affix file beside a new list does not let every word in", async () => {
  expect(await accepted(load("1\nzorb/S\n", english.aff), "zorbs xqzt asprin")).toBe("zorbs");
});

test("with no affix file or count, the stems alone are words", async () => {
  expect(await accepted(load("zorb/S\nblip\n"), "zorb zorbs blip")).toBe("zorb blip");
});

test("the encoding is the one that the affix file names", async () => {
  const dic = Buffer.from("1\nzörb/S\n", "latin1");
  await expect(load(dic)).rejects.toThrow(/mine\.dic is not UTF-8/);
  expect(await accepted(load(dic, `SET ISO8859-1\n${PLURALS}`), "zo\u0308rbs zorb")).toBe("zo\u0308rbs");
  await expect(load(dic, "SET NO-SUCH")).rejects.toThrow(/NO-SUCH/);
});

test("it suggests its near stems, but none that it forbids", async () => {
  const dictionary = await load("2\nzorbatine/S\nzorbatane/X\n", `FORBIDDENWORD X\n${PLURALS}`);
  expect(dictionary.suggest("zorbatene")).toEqual(["zorbatine"]);
});

test("a missing or misnamed dictionary is named", async () => {
  await expect(loadHunspellDictionary(join(folder, "no.dic"))).rejects.toThrow(/no\.dic does not exist/);
  await expect(loadHunspellDictionary(join(folder, "mine.aff"))).rejects.toThrow(/name its \.dic file/);
});

test("a number stands for the flags of that AF line, on a stem and on an affix", async () => {
  const aff = `SET UTF-8\nAF 2\nAF S # 1\nAF E # 2\n${PLURALS}SFX E Y 1\nSFX E 0 er/1 .\n`;
  const loading = load("2\nzorb/1\nblip/2\n", aff);
  expect(await accepted(loading, "zorbs zorber blips bliper blipers")).toBe("zorbs bliper blipers");
});

test("an affix file with no SET line is ISO 8859-1", async () => {
  expect(await accepted(load(Buffer.from("1\nzörb/S\n", "latin1"), PLURALS), "zörbs")).toBe("zörbs");
});
