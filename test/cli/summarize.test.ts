import { expect, test } from "vitest";
import { expectRefusal, machine, QUESTION } from "./ossicle.js";

test("without models, the message names the command and the size", async () => {
  expectRefusal(await machine().run(["summarize"], QUESTION), /ossicle models install summary.*\d+ [kM]B/);
});

test.each([
  ["nothing", " \n", /empty|nothing|no text/i],
  ["a few words", "Chest pain.", /words|short/],
  ["20,001 characters", "a".repeat(20_001), /20,000 characters/],
  ["a megabyte", "word ".repeat(200_000), /20,000 characters/],
  ["Latin-1", Buffer.from(`Sjögren. ${QUESTION}`, "latin1"), /a\.txt is not UTF-8/],
])("%s is refused before any model is looked for", async (_, content, message) => {
  expectRefusal(await machine({ "a.txt": content }).run(["summarize", "a.txt"]), message);
});

test("a missing file and a folder are named", async () => {
  const { run } = machine({ "notes/a.txt": QUESTION });
  expectRefusal(await run(["summarize", "gone.txt"]), /gone\.txt: no such file/);
  expectRefusal(await run(["summarize", "notes"]), /notes is a folder/);
});

test("stdout is the summary alone, and JSON adds its corrections and candidates", async () => {
  const { run, json, install, read } = machine({ "q.txt": QUESTION });
  await install("summary");
  const result = await json(["summarize", "q.txt"]);
  expect(result).toMatchObject({ corrections: [{ from: "asprin", to: "aspirin" }], ms: expect.any(Number) });
  expect(result.candidates[0]).toMatchObject({
    model: expect.any(String),
    text: result.summary,
    score: expect.any(Number),
    features: expect.any(Object),
  });
  const stderr = expect.stringContaining("asprin -> aspirin");
  expect(await run(["summarize"], QUESTION)).toMatchObject({ status: 0, stdout: `${result.summary}\n`, stderr });
  expect(read("q.txt")).toBe(QUESTION);
});

test("quotations are the file's own characters, whatever its markup, line ends and slips, and go to stderr", async () => {
  const typed = "# Note\r\n\r\nI take **asprin** evrey day.\r\nMy chest hurts on the *stairs*. Can I have a refil?\r\n";
  const { run, json, install } = machine({ "q.md": typed });
  await install("summary");
  const { leftOut, summary } = await json(["summarize", "q.md", "--mode", "question"]);
  const { stdout, stderr } = await run(["summarize", "q.md", "--mode", "question"]);
  expect(leftOut).not.toEqual([]);
  for (const { text, start, end, plain } of leftOut) {
    expect(typed.slice(start, end)).toBe(text);
    expect(stderr).toContain((plain ?? text).replace(/\s+/g, " "));
  }
  expect(stdout).toBe(`${summary}\n`);
  // The warnings are known, and so printed, before the corrections are.
  expect(stderr).toMatch(/^Warning: ".*Corrected before.*can miss something urgent, so read the text itself\.\n$/s);
});

test("a quotation never drives the terminal, and JSON has nothing on stderr", async () => {
  const typed = QUESTION.replaceAll(" ", "\x1b[2J ");
  const { run, install } = machine();
  await install("summary");
  const { stdout, stderr } = await run(["summarize", "--mode", "question"], typed);
  expect(stderr).toContain("␛[2J");
  expect(stdout + stderr).not.toContain("\x1b");
  expect(await run(["summarize", "--format", "json"], QUESTION)).toMatchObject({ status: 0, stderr: "" });
});

test("--no-correct, a word list and a directive each keep a word as it was typed", async () => {
  const { json, install } = machine({
    "q.txt": QUESTION,
    "listed/q.txt": QUESTION,
    "listed/.ossicle-words.txt": "asprin\n",
    "q.md": `<!-- ossicle:ignore asprin -->\n\n${QUESTION}`,
  });
  await install("summary");
  for (const words of [["q.txt", "--no-correct"], ["listed/q.txt"], ["q.md"]]) {
    expect((await json(["summarize", ...words])).corrections).toEqual([]);
  }
});

test("--jsonl gives a line for each line, in order", async () => {
  const { run, install } = machine();
  await install("summary");
  const input = [{ text: "" }, { text: QUESTION }, { query: QUESTION }].map((line) => JSON.stringify(line)).join("\n");
  const { status, stdout } = await run(["summarize", "--jsonl", "--mode", "prose", "--rerank", "length"], input);
  const error = { error: expect.any(String) };
  expect(status).toBe(0);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([error, { mode: "prose" }, error]);
});
