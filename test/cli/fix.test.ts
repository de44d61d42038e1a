import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { expectRefusal, machine } from "./ossicle.js";

test("a fix changes its word, and no byte order mark, line end, space or accent", async () => {
  const saved = (word: string) => `\uFEFF💊 Sjo\u0308gren  \r\nGive\u00A0${word}.\r\n\n\`asprin\`\r${word}`;
  const { run, read, path } = machine({ "a.md": saved("asprin") });
  const result = await run(["check", "--fix", "a.md"]);
  expect(result).toMatchObject({ status: 0, stdout: "", stderr: expect.stringMatching(/a\.md:2:6: fixed: asprin/) });
  expect(read("a.md")).toBe(saved("aspirin"));
  expect(readdirSync(path("."))).toEqual(["a.md"]);
});

test("look-alike drugs are left for the writer, and reported where they stand in the fixed text", async () => {
  const { run, read } = machine({ "a.txt": "Give asprin and hydroxazine 25 mg." });
  const { status, stdout } = await run(["check", "--fix", "a.txt", "--format", "json"]);
  const [finding, ...others] = JSON.parse(stdout);
  expect([status, others, read("a.txt")]).toEqual([1, [], "Give aspirin and hydroxazine 25 mg."]);
  expect(read("a.txt").slice(finding.start, finding.end)).toBe("hydroxazine");
  expect(finding.suggestions).toEqual(expect.arrayContaining(["hydroxyzine", "hydralazine"]));
});

test("a link stays a link, and its target keeps its mode", async () => {
  const { run, read, path } = machine({ "real/a.txt": "Give asprin." });
  chmodSync(path("real/a.txt"), 0o640);
  symlinkSync(path("real/a.txt"), path("link.txt"));
  await run(["check", "--fix", "link.txt"]);
  expect(read("real/a.txt")).toBe("Give aspirin.");
  expect(lstatSync(path("link.txt")).isSymbolicLink()).toBe(true);
  expect(statSync(path("real/a.txt")).mode & 0o777).toBe(0o640);
});

test("a read-only file is not replaced", async () => {
  const { run, read, path } = machine({ "a.txt": "Give asprin." });
  chmodSync(path("a.txt"), 0o444);
  expectRefusal(await run(["check", "--fix", "a.txt"]), /a\.txt is read-only/);
  expect(read("a.txt")).toBe("Give asprin.");
});

test("a file with nothing to fix is not written", async () => {
  const { run, path } = machine({ "a.txt": "Give aspirin." });
  const { ino, mtimeMs } = statSync(path("a.txt"));
  await run(["check", "--fix", "a.txt"]);
  expect(statSync(path("a.txt"))).toMatchObject({ ino, mtimeMs });
});

test("files that are not UTF-8 are refused by name and never rewritten, while the others go on", async () => {
  const foreign = {
    "latin1.txt": Buffer.from("Sjögren: give asprin.", "latin1"),
    "notepad.txt": Buffer.from("\uFEFFGive asprin.", "utf16le"),
    "unmarked.txt": Buffer.from("Give asprin.", "utf16le"),
  };
  const { run, read, path } = machine({ ...foreign, "z.txt": "Give asprin." });
  const { status, stderr } = await run(["check", "--fix", "."]);
  expect([status, read("z.txt")]).toEqual([2, "Give aspirin."]);
  for (const [name, bytes] of Object.entries(foreign)) {
    expect(stderr).toContain(`${name} is not UTF-8`);
    expect(readFileSync(path(name))).toEqual(bytes);
  }
});

test("nothing is fixed under a word list that cannot be read", async () => {
  const list = Buffer.from("asprin\nSjögren\n", "latin1");
  const { run, read } = machine({ ".ossicle-words.txt": list, "a.txt": "Give asprin." });
  expectRefusal(await run(["check", "--fix", "a.txt"]), /\.ossicle-words\.txt/);
  expect(read("a.txt")).toBe("Give asprin.");
});

test("standard input is fixed to stdout, and what remains goes to stderr", async () => {
  const { run } = machine({ "a.txt": "Fine." });
  expect(await run(["check", "--fix", "-"], "\uFEFFGive asprin and hydroxazine 25 mg.\r\n")).toMatchObject({
    status: 1,
    stdout: "\uFEFFGive aspirin and hydroxazine 25 mg.\r\n",
    stderr: expect.stringContaining("-:1:18: spelling: hydroxazine"),
  });
  expectRefusal(await run(["check", "--fix", "-", "a.txt"]), /only path/);
});

test("--diff prints a patch, changes nothing, and counts the words that are left", async () => {
  const text = "Give asprin.\r\nAlso hydroxazine.\r\n";
  const { run, read } = machine({ "a.md": text, "b.md": "All is well.\n" });
  expect(await run(["check", "--diff", "--fix", "."])).toMatchObject({
    status: 1,
    stdout: "--- a.md\n+++ a.md\n@@ -1,2 +1,2 @@\n-Give asprin.\r\n+Give aspirin.\r\n Also hydroxazine.\r\n",
    stderr: "a.md: --fix would make 1 change, and 1 word is left for you.\n",
  });
  expect(read("a.md")).toBe(text);
});

test("a format that is not read is checked, and never fixed until it is named", async () => {
  const { run, read } = machine({ "a.csv": "note\nGive asprin now\n" });
  const { status, stdout, stderr } = await run(["check", "--fix", "a.csv"]);
  expect([status, read("a.csv")]).toEqual([1, "note\nGive asprin now\n"]);
  expect(stdout).toContain("asprin -> aspirin");
  expect(stderr).toContain("a.csv: Ossicle does not read this format");
  await run(["check", "--fix", "--language", "plaintext", "a.csv"]);
  expect(read("a.csv")).toBe("note\nGive aspirin now\n");
});
