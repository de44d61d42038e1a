import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const TINY_MODELS = join(ROOT, "test/fixtures/tiny");

export const QUERY = "She was admitted to the intensive care *";
export const QUESTION =
  "My father has had a cough for three weeks and he takes asprin every day. " +
  "Could the tablets be the cause of his cough, and should he see a doctor about it?";

/** A user's machine for one test: a working folder with `files`, an empty home, and an empty store for tiny models. */
export function machine(files: Record<string, string | Buffer> = {}, command = [process.execPath, CLI]) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "ossicle-cli-")));
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));
  const path = (name: string) => join(base, "work", name);
  const write = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  mkdirSync(path("."));
  for (const [name, content] of Object.entries(files)) write(name, content);

  const inherited = Object.entries(process.env).filter(([name]) => !/proxy$|^HF_|^OSSICLE_/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    OSSICLE_HOME: join(base, "home"),
    OSSICLE_MODELS: join(base, "store"),
    OSSICLE_MANIFEST: TINY_MODELS,
  };

  const start = (words: string[]) => {
    const child = spawn(command[0], [...command.slice(1), ...words], { cwd: path("."), env });
    onTestFinished(() => void child.kill());
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    // A refusal may come before the input has been read.
    child.stdin.on("error", () => {});
    const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...output }));
    return { child, output, ended };
  };
  const run = (words: string[], input: string | Buffer = "") => {
    const { child, ended } = start(words);
    child.stdin.end(input);
    return ended;
  };
  const json = async (words: string[], input?: string) => {
    const { stdout, stderr } = await run([...words, "--format", "json"], input);
    expect(stdout, stderr).not.toBe("");
    return JSON.parse(stdout);
  };
  const install = async (group = "all") =>
    expect(await run(["models", "install", group, "--from", TINY_MODELS])).toMatchObject({ status: 0 });

  return { env, path, write, read: (name: string) => readFileSync(path(name), "utf8"), start, run, json, install };
}

export type Machine = ReturnType<typeof machine>;

/** An error is status 2, one line on stderr, and nothing on stdout. */
export function expectRefusal(result: { status: number; stdout: string; stderr: string }, message: RegExp) {
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(result.stderr.trimEnd().split("\n")).toHaveLength(1);
}

/** Uses all three features, on a machine that has its models. */
export async function expectEveryFeature({ json }: Machine) {
  const [finding] = await json(["check", "-"], "Give asprin.");
  expect(finding.suggestions[0]).toBe("aspirin");
  expect((await json(["fill", "He was treated [with by] rest."])).results).toHaveLength(2);
  expect(await json(["summarize"], QUESTION)).toMatchObject({
    summary: expect.stringMatching(/\w/),
    corrections: [{ from: "asprin", to: "aspirin" }],
  });
}

export const CLI = join(ROOT, "dist/cli.js");
