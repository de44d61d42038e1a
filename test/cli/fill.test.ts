import { expect, test, vi } from "vitest";
import { expectRefusal, machine, QUERY } from "./ossicle.js";

test("without models, the message names the command and the size", async () => {
  const { run } = machine({ "a.txt": "Fine." });
  const message = /ossicle models install search.*\d+ [kM]B/;
  expectRefusal(await run(["fill", QUERY]), message);
  expectRefusal(await run(["fill", "--jsonl"], JSON.stringify({ query: QUERY })), message);
  expectRefusal(await run(["check", "--context", "a.txt"]), message);
});

test.each([
  [["no gap here"], /\*/],
  [["treated [with by rest"], /\[|bracket/],
  [[], /one query, in quotes/],
  [["care", "a.txt", "b.txt"], /one query, in quotes/],
  [[QUERY, "--top", "0"], /--top/],
])("%j is refused before any model is looked for", async (words, message) => {
  const result = await machine().run(["fill", ...words]);
  expectRefusal(result, message);
  expect(result.stderr).not.toMatch(/models install/);
});

test("results come best first, as many as were asked for, from either model or both", async () => {
  const { json, run, install } = machine();
  await install("search");
  const query = "He was treated [of with by] rest.";
  const answers = [];
  for (const model of ["distilbert", "bart", "both"]) {
    const answer = await json(["fill", query, "--model", model, "--top", "2"]);
    const result = { text: expect.stringMatching(/^(of|with|by)$/), probability: expect.any(Number) };
    expect(answer).toEqual({ results: [result, result], ms: expect.any(Number) });
    expect(answer.results[0].probability).toBeGreaterThanOrEqual(answer.results[1].probability);
    answers.push(answer.results);
  }
  expect(answers[0]).not.toEqual(answers[1]);
  expect((await run(["fill", query])).stdout).toMatch(/^((of|with|by) +[01]\.\d{3}\n){3}$/);
});

test("a notice says why a choice was not ranked, in JSON and on stderr", async () => {
  const { json, run, install } = machine();
  await install("search");
  const query = "Levothyroxine 100 [mg micrograms]";
  const { results, notice } = await json(["fill", query]);
  expect(results).toEqual(["mg", "micrograms"].map((text) => ({ text, probability: 0.5 })));
  expect(notice).toMatch(/unit/);
  expect(await run(["fill", query])).toMatchObject({ status: 0, stderr: `${notice}\n` });
});

test("--jsonl answers each line before the next is sent, and goes on after bad ones", async () => {
  const { start, install } = machine();
  await install("search");
  const { child, output, ended } = start(["fill", "--jsonl"]);
  const good = JSON.stringify({ query: "He was treated [with by] rest." });
  child.stdin.write(`\uFEFF${good}\r\n`);
  await vi.waitFor(() => expect(output.stdout).toMatch(/\n/), { timeout: 50_000 });
  child.stdin.write(`\nnonsense\nnull\n{"query": 3}\n{"query": "no gap"}\n${"x".repeat(1_000_001)}\n`);
  child.stdin.write(Buffer.from('{"query": "Sjögren *"}\n', "latin1"));
  child.stdin.end(good);

  const { status, stdout } = await ended;
  const [first, ...rest] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([status, first.results.length]).toEqual([0, 2]);
  const errors = [/not JSON/, /no "query"/, /no "query"/, /\*/, /1 MB/, /not UTF-8/];
  expect(rest).toEqual([
    ...errors.map((message) => ({ error: expect.stringMatching(message) })),
    { results: first.results, ms: expect.any(Number) },
  ]);
});

test("a device that cannot be used gives the CPU's answer, and one line that says why", async () => {
  const { run, install } = machine();
  await install("search");
  const onCpu = await run(["fill", QUERY, "--device", "cpu"]);
  expect(onCpu).toMatchObject({ status: 0, stderr: "" });
  // The store of this test has no CUDA provider, whatever GPU the machine has.
  const stderr = expect.stringMatching(/^[^\n]*cuda[^\n]*\n$/i);
  expect(await run(["fill", QUERY, "--device", "cuda"])).toMatchObject({ status: 0, stdout: onCpu.stdout, stderr });
});

test("--context keeps the first pass's findings, and only reorders their suggestions", async () => {
  const { json, install } = machine({ "a.md": "She had **pian** in her leg. Give asprin." });
  await install("search");
  const unordered = (findings) =>
    findings
      .filter(({ kind }) => kind === "spelling")
      .map((finding) => ({ ...finding, suggestions: finding.suggestions.toSorted() }));
  const plain = unordered(await json(["check", "a.md"]));
  expect(plain.length).toBeGreaterThan(0);
  expect(unordered(await json(["check", "a.md", "--context"]))).toEqual(plain);
});
