import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { expectLibraryToWork } from "./library-user.js";
import { machine, QUERY, QUESTION, ROOT, TINY_MODELS } from "./ossicle.js";

const { createAssistant } = await import(pathToFileURL(join(ROOT, "dist/index.js")).href);
vi.stubEnv("OSSICLE_MANIFEST", TINY_MODELS);

async function assistantOn({ env }, options = {}) {
  const assistant = await createAssistant({ home: env.OSSICLE_HOME, modelStore: env.OSSICLE_MODELS, ...options });
  onTestFinished(assistant.dispose);
  return assistant;
}

const codeOf = (call) =>
  call.then(
    () => "none",
    ({ code }) => code,
  );

it("works by import, by require and under tsc --strict, and lets a program exit", { timeout: 180_000 }, async () => {
  const project = machine({ "package.json": "{}" }, [process.execPath]);
  mkdirSync(project.path("node_modules"));
  symlinkSync(ROOT, project.path("node_modules/ossicle"), "junction");
  await expectLibraryToWork(project);
});

it("finds and fixes what the command line does", async () => {
  const text = "\uFEFFGive **asprin**, not `asprin`,\r\nat the the onset of anemia. Stop hydroxazine.";
  const user = machine({ "note.md": text });
  const assistant = await assistantOn(user, { dialect: "en-GB", rules: ["consistency"] });
  const flags = ["check", "note.md", "--dialect", "en-GB", "--rules", "consistency"];
  const findings = await assistant.check(text, { languageId: "markdown" });
  expect(findings.map(({ kind }) => kind)).toEqual(["spelling", "consistency", "dialect", "spelling"]);
  expect(findings.map((finding) => ({ ...finding, file: "note.md" }))).toStrictEqual(await user.json(flags));
  await user.run([...flags, "--fix"]);
  expect(await assistant.fix(text, { languageId: "markdown" })).toBe(user.read("note.md"));
  expect(user.read("note.md")).toMatch(/\*\*aspirin\*\*, not `asprin`.*hydroxazine/s);
});

it("keeps the options of two assistants apart", async () => {
  const user = machine();
  const [first, second] = await Promise.all([
    assistantOn(user, { words: ["zqxvian"] }),
    assistantOn(user, { rules: { spelling: "off" } }),
  ]);
  expect(await Promise.all([first.check("A zqxvian asprin."), second.check("A zqxvian asprin.")])).toMatchObject([
    [{ word: "asprin" }],
    [],
  ]);
});

describe("a failure has a code", () => {
  it.each([
    { dialect: "en-AU" },
    { rules: ["medicaton"] },
    { rules: { spelling: "loud" } },
    { dialekt: "en-GB" },
    null,
  ])("for the options %j", async (options) =>
    expect(await codeOf(createAssistant(options))).toBe("OSSICLE_INVALID_ARGUMENT"),
  );

  it("for what a call is given", async () => {
    const { check, fill, summarize } = await assistantOn(machine());
    expect(await codeOf(check(Buffer.from("text")))).toBe("OSSICLE_INVALID_ARGUMENT");
    expect(await codeOf(check("text", { languageId: "python" }))).toBe("OSSICLE_INVALID_ARGUMENT");
    expect(await codeOf(fill("no operator"))).toBe("OSSICLE_INPUT_REFUSED");
    expect(await codeOf(summarize("Too short."))).toBe("OSSICLE_INPUT_REFUSED");
    expect(await codeOf(summarize(QUESTION.repeat(200)))).toBe("OSSICLE_TOO_LARGE");
    expect(await codeOf(check("é".repeat(11 * 2 ** 20)))).toBe("OSSICLE_TOO_LARGE");
    for (const call of [() => fill(QUERY), () => summarize(QUESTION), () => check("Text.", { context: true })]) {
      expect(await codeOf(call())).toBe("OSSICLE_MODELS_UNAVAILABLE");
    }
  });

  it("for a word list that cannot be read", async () => {
    const { path } = machine({ "words.txt": Buffer.from([0xff, 0xfe, 0x61, 0]) });
    expect(await codeOf(createAssistant({ home: path(".") }))).toBe("OSSICLE_FILE_UNREADABLE");
  });

  it("for a call that is cancelled or outlived, which leaves the others alone", async () => {
    const user = machine();
    await user.install();
    const assistant = await assistantOn(user);
    const cancellation = new AbortController();
    const { signal } = cancellation;
    const long = "Give asprin.\n\n".repeat(200_000);
    const calls = [
      assistant.check(long, { signal }),
      assistant.summarize(QUESTION, { signal }),
      assistant.fill(QUERY, { top: 2 }),
    ];
    setTimeout(() => cancellation.abort("enough"), 20);
    expect(await Promise.all(calls.map(codeOf))).toEqual(["ABORT_ERR", "ABORT_ERR", "none"]);
    await expect(assistant.fix("text", { signal })).rejects.toMatchObject({ name: "AbortError", cause: "enough" });

    const outlived = [assistant.check(long), assistant.summarize(QUESTION)].map(codeOf);
    assistant.dispose();
    expect(await Promise.all([...outlived, codeOf(assistant.check("text"))])).toEqual(
      Array(3).fill("OSSICLE_DISPOSED"),
    );
  });
});
