import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { globbySync } from "globby";
import { expect, onTestFinished, test } from "vitest";
import { withTinyModernBert } from "../fixtures/tiny-store.js";
import { expectEveryFeature, expectRefusal, machine, QUERY, ROOT, TINY_MODELS } from "./ossicle.js";

test("install states the size first, does nothing a second time, and remove undoes it", async () => {
  const { run } = machine();
  const words = ["models", "install", "search", "--from", TINY_MODELS];
  const stderr = expect.stringMatching(/^Installing distilbert, bart-base: .*\d+ [kM]B/);
  expect(await run(words)).toMatchObject({ status: 0, stderr });
  expect(await run(words)).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(/already/) });
  const { stdout } = await run(["models", "list"]);
  expect(stdout).toMatch(/^distilbert +search +installed/m);
  expect(stdout).toMatch(/^t5-base +summary +not installed/m);
  expect(await run(["models", "remove"])).toMatchObject({ status: 0 });
  expectRefusal(await run(["fill", QUERY]), /not installed/);
});

test("a damaged model is named by fill and by verify, and install mends it", async () => {
  const { run, install, env } = machine();
  await install("search");
  const [weights] = globbySync("*distilbert*/weights.bin", { cwd: env.OSSICLE_MODELS, absolute: true });
  writeFileSync(weights, readFileSync(weights).reverse());
  expectRefusal(await run(["fill", QUERY]), /distilbert is damaged/);
  expect(await run(["models", "verify"])).toMatchObject({ status: 2, stderr: expect.stringMatching(/distilbert/) });
  await install("search");
  expect(await run(["models", "verify"])).toMatchObject({ status: 0, stderr: "" });
});

test("word search works without ModernBERT, packs without it, and takes it up once it is installed", async () => {
  const { run, json, env, path } = machine();
  const from = (env.OSSICLE_MANIFEST = withTinyModernBert(path("manifest")));
  const answer = async (...flags) => (await json(["fill", QUERY, ...flags])).results;
  await run(["models", "install", "search", "--from", from, "--skip-optional"]);
  const pair = await answer();
  expectRefusal(await run(["fill", QUERY, "--model", "modernbert"]), /ModernBERT is not installed/);
  expect(await run(["models", "pack", "stick"])).toMatchObject({ status: 0 });
  expect((await run(["models", "install", "search", "--from", "stick"])).stdout).toMatch(/already/);

  expect((await run(["models", "install", "search", "--from", from])).stderr).toMatch(/^Installing modernbert-large: /);
  expect(await answer("--model", "both")).toEqual(pair);
  expect(await answer()).not.toEqual(pair);
  expect(await answer("--model", "modernbert")).not.toEqual([]);
});

test("what one machine packs gives another all three features", async () => {
  const [connected, isolated] = [machine(), machine()];
  await connected.install();
  expect(await connected.run(["models", "pack", "stick"])).toMatchObject({ status: 0 });
  expect(await isolated.run(["models", "install", "--from", connected.path("stick")])).toMatchObject({ status: 0 });
  await expectEveryFeature(isolated);
});

test("an adopted model takes its seat", async () => {
  const { run } = machine();
  expect(await run(["models", "adopt", join(ROOT, "test/fixtures/tiny-pegasus")])).toMatchObject({ status: 0 });
  const { stdout } = await run(["models", "list"]);
  expect(stdout).toMatch(/^pegasus-large +summary +installed/m);
  expect(stdout).not.toMatch(/flan-t5/);
});

test("Ctrl+C ends a download with status 130, and the next install does not wait for its lock", async () => {
  const silentMirror = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void silentMirror.close().closeAllConnections());
  await once(silentMirror, "listening");
  const { start, run } = machine();
  const { child, ended } = start(["models", "install", "--mirror", `http://127.0.0.1:${silentMirror.address().port}`]);
  await once(silentMirror, "request");
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 130, stderr: expect.stringMatching(/interrupted/) });
  const retry = await run(["models", "install", "search", "--from", TINY_MODELS]);
  expect(retry).toMatchObject({ status: 0, stderr: expect.not.stringMatching(/Waiting/) });
});

test("doctor gives versions, the lexicon, the models, and the device with its reason", async () => {
  const { status, stdout } = await machine().run(["doctor"]);
  expect(status).toBe(0);
  for (const line of [
    /^Ossicle +\d/m,
    /^ONNX Runtime +1\./m,
    /^Lexicon +ready/m,
    /install search/,
    /^Device +cpu\. \w/m,
  ]) {
    expect(stdout).toMatch(line);
  }
});

test("with no runtime in the package, spelling works and the rest names the cause", async () => {
  const { path } = machine();
  cpSync(join(ROOT, "dist"), path("dist"), { recursive: true, filter: (file) => !/(\.map|napi-v6)$/.test(file) });
  cpSync(join(ROOT, "package.json"), path("package.json"));
  const { run } = machine({}, [process.execPath, path("dist/cli.js")]);
  expect(await run(["check", "-"], "Give asprin.")).toMatchObject({ status: 1, stderr: "" });
  expectRefusal(await run(["fill", QUERY]), /ONNX Runtime .* is missing/);
  expect(await run(["doctor"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Device +none\. ONNX/m) });
});
