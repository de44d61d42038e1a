import { chmodSync, linkSync, readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { citation, docx, notes, p } from "../fixtures/word/docx.js";
import { expectRefusal, machine, QUESTION } from "./ossicle.js";

const PAPER = await docx(p("Title") + p("She has pnuemonia at the the base."), {
  footnotes: notes("footnote", "See zqxvian."),
});
const OLD_FORMAT = Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex");

describe("check", () => {
  it("names the part in each format", async () => {
    const { run, json } = machine({ "Paper.DOCX": PAPER });
    expect(await json(["check", "Paper.DOCX"])).toMatchObject([
      { file: "Paper.DOCX", part: "body", line: 2, column: 9, start: 14, end: 23, word: "pnuemonia", fix: "pneumonia" },
      { part: "footnote 1", line: 1, start: 4, word: "zqxvian" },
    ]);
    expect(await run(["check", "Paper.DOCX"])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /^Paper.DOCX:2:9: spelling: pnuemonia -> .*\nPaper.DOCX:1:5: .* \(in footnote 1\)\n$/,
      ),
    });
    const sarif = JSON.parse((await run(["check", "Paper.DOCX", "--format", "sarif"])).stdout);
    expect(sarif.runs[0].results[1].properties.part).toBe("footnote 1");
  });

  it("takes a folder's Word documents only when asked, and never Word's lock files", async () => {
    const { json } = machine({ "a.md": "Fine.", "paper.docx": PAPER, "~$paper.docx": "lock" });
    expect(await json(["check", "."])).toEqual([]);
    expect(await json(["check", ".", "--docx"])).toHaveLength(2);
  });

  it("points --fix to review", async () => {
    const { run, path } = machine({ "paper.docx": PAPER });
    expectRefusal(await run(["check", "--fix", "paper.docx"]), /ossicle review/);
    expect(readFileSync(path("paper.docx"))).toEqual(PAPER);
  });

  it("refuses an old .doc, and still checks a text of that name", async () => {
    const { run } = machine({ "old.doc": OLD_FORMAT, "text.doc": "Give asprin." });
    expect(await run(["check", "old.doc", "text.doc"])).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("text.doc:1:6: "),
      stderr: expect.stringMatching(
        /^ossicle: Cannot read old.doc. It is in the old .doc format.*\n.*does not read this format.*\n$/,
      ),
    });
  });
});

describe("review", () => {
  it("writes a copy as private as the original, and replaces it only by name", async () => {
    const { run, path, write } = machine({ "paper.docx": PAPER });
    chmodSync(path("paper.docx"), 0o400);
    expect(await run(["review", "paper.docx"])).toMatchObject({
      status: 1,
      stdout: "paper.reviewed.docx: Added 1 tracked change and 2 comments.\n",
      stderr: expect.stringContaining("needs the search models"),
    });
    if (process.platform !== "win32") expect(statSync(path("paper.reviewed.docx")).mode & 0o777).toBe(0o600);
    expect(await run(["review", "paper.reviewed.docx", "--output", "again.docx", "--no-context"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Nothing new"),
      stderr: "",
    });

    write("paper.reviewed.docx", "The author's decisions");
    expectRefusal(await run(["review", "paper.docx"]), /paper.reviewed.docx exists/);
    expect(readFileSync(path("paper.reviewed.docx"), "utf8")).toBe("The author's decisions");
    expect((await run(["review", "paper.docx", "--output", "paper.reviewed.docx"])).status).toBe(1);
    expect(readFileSync(path("paper.reviewed.docx"), "latin1")).toMatch(/^PK/);
    expect(readdirSync(path("."))).toEqual(["again.docx", "paper.docx", "paper.reviewed.docx"]);
  });

  it("never writes the original, under any name", async () => {
    const { run, path } = machine({ "paper.docx": PAPER });
    linkSync(path("paper.docx"), path("link.docx"));
    expectRefusal(await run(["review", "paper.docx", "--output", "link.docx"]), /is the original/);
    expectRefusal(await run(["review", "paper.docx", "--output", "."]), /is not a file/);
    expectRefusal(await run(["review", "paper.docx", "--output", "none/copy.docx"]), /Cannot write none.copy.docx/);
    expect(readFileSync(path("paper.docx"))).toEqual(PAPER);
  });

  it("takes the word list beside the document, and exits with 0 where it finds nothing", async () => {
    const { run, install } = machine({ "paper.docx": await docx(p("Zqxvian")), ".ossicle-words.txt": "zqxvian\n" });
    await install("search");
    expect(await run(["review", "paper.docx"])).toMatchObject({
      status: 0,
      stdout: "paper.reviewed.docx: Nothing was found.\n",
      stderr: "",
    });
  });
});

it("abbreviations counts the uses in every part", async () => {
  const footnotes = notes("footnote", "HF needs an ejection fraction (EF).");
  const { json, run } = machine({
    "paper.docx": await docx(p("Title") + p(citation("[1]"), " In heart failure (HF), HF is"), { footnotes }),
  });
  expect(await json(["abbreviations", ".", "--docx"])).toMatchObject([
    { file: "paper.docx", short: "HF", long: "heart failure", part: "body", line: 2, start: 28, end: 30, uses: 2 },
    { short: "EF", part: "footnote 1", start: 31, uses: 0 },
  ]);
  expect((await run(["abbreviations", "paper.docx"])).stdout).toMatch(/\(2 uses\)\n.* \(in footnote 1\)\n$/);
});

it("summarize reads the body as it reads the same text", async () => {
  const { json, install } = machine({
    "question.docx": await docx(p(citation("[12]"), QUESTION), { header: p("Draft") }),
  });
  await install("summary");
  const { summary, corrections, leftOut } = await json(["summarize"], QUESTION);
  const shifted = leftOut.map((quotation) => ({ ...quotation, start: quotation.start + 4, end: quotation.end + 4 }));
  expect(shifted).not.toEqual([]);
  expect(await json(["summarize", "question.docx"])).toMatchObject({ summary, corrections, leftOut: shifted });
});
