import { once } from "node:events";
import { cpSync, existsSync, readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  installTinyStore,
  TINY_JUDGE,
  TINY_MANIFEST,
  withOptional,
  withTinyModernBert,
} from "../fixtures/tiny-store.js";
import { eventually, ROOT, startEditor, temporaryFolder } from "./test-editor.js";
import { openWarm, QUESTION, SENTENCE, withTinyModels } from "./with-tiny-models.js";

const startWithModels = withTinyModels();
const EXTENSION = { trusted: true, offered: [] };

/** Serves the tiny checkpoints on loopback, as a mirror or as a proxy that has them. */
async function serveCheckpoints(respond = (response, file) => response.end(readFileSync(file))) {
  const { models } = JSON.parse(readFileSync(join(TINY_MANIFEST, "manifest.json"), "utf8"));
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const { name } = models.find(({ repository }) => url.includes(`/${repository}/`));
    respond(response, join(TINY_MANIFEST, name, "checkpoint", basename(url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { asked, url: `http://127.0.0.1:${server.address().port}` };
}

function startDownloading(settings, options) {
  const environment = Object.fromEntries(
    ["no_proxy", "http_proxy", "https_proxy"].flatMap((name) => [
      [name, ""],
      [name.toUpperCase(), ""],
    ]),
  );
  return startEditor({ environment, initializationOptions: settings, ...options });
}

describe("without models", () => {
  it("spelling works, and each download is offered once, with its size", async () => {
    const editor = await startEditor();
    const note = editor.open(`${QUESTION}\n\n${SENTENCE}`);
    await eventually(() => note.flagged).toEqual(["pnuemonia"]);
    expect(editor.messages).toEqual([]);
    for (let time = 0; time < 3; time++) {
      expect((await note.complete()).items).toEqual([]);
      await expect(editor.execute("ossicle.summarize", note.selection(QUESTION))).rejects.toThrow(/not installed/);
    }
    expect(editor.messages).toEqual([
      expect.stringMatching(/Word search.* \d+ [kM]B/),
      expect.stringMatching(/Summaries.* \d+ [kM]B/),
    ]);
  });

  it("a later window does not offer it again", async () => {
    const editor = await startEditor({ initializationOptions: { extension: { trusted: true, offered: ["search"] } } });
    expect((await editor.open(SENTENCE).complete()).items).toEqual([]);
    await expect(editor.execute("ossicle.fill", { query: SENTENCE })).rejects.toMatchObject({
      data: { missingModels: "search", offering: false },
    });
    expect(editor.messages).toEqual([]);
  });

  it("accepting the offer downloads through the editor's proxy, with progress, and the star then completes", async () => {
    const [mirror, proxy] = [await serveCheckpoints(), await serveCheckpoints()];
    const settings = { ossicle: { mirror: mirror.url }, http: { proxy: proxy.url } };
    const capabilities = { window: { workDoneProgress: true }, workspace: { configuration: true } };
    const editor = await startDownloading(undefined, { capabilities, settings: () => settings });
    editor.answer = () => "Download";
    await openWarm(editor);
    expect(mirror.asked).toEqual([]);
    expect(proxy.asked.map((url) => new URL(url).origin)).toEqual(Array(4).fill(mirror.url));
    const percentages = editor.all("$/progress").flatMap(({ value }) => value.percentage ?? []);
    expect(percentages).toEqual(percentages.toSorted((a, b) => a - b));
    expect(percentages.at(-1)).toBeGreaterThanOrEqual(99);
  });

  it("a gateway's page installs nothing, and the message names it", async () => {
    const gateway = await serveCheckpoints((response) =>
      response.setHeader("content-type", "text/html").end("<html>Log in</html>"),
    );
    const editor = await startDownloading({ ossicle: { mirror: gateway.url } });
    await expect(editor.execute("ossicle.installModels", { groups: ["search"] })).rejects.toThrow(/web page|HTML/);
    expect((await editor.execute("ossicle.status", {})).missing).toHaveLength(2);
  });

  it("a workspace's settings do not say where they go", async () => {
    const chosen = join(temporaryFolder(), "store");
    const settings = (uri) => ({ ossicle: uri ? { modelStore: chosen } : {} });
    const editor = await startEditor({ capabilities: { workspace: { configuration: true } }, settings });
    await editor.open(SENTENCE).hover("She");
    await editor.execute("ossicle.installModels", { groups: ["search"], from: TINY_MANIFEST });
    expect([existsSync(chosen), existsSync(editor.environment.OSSICLE_MODELS)]).toEqual([false, true]);
  });
});

it("a store with the pair alone answers, and ModernBERT is offered once and then takes part", async () => {
  const { environment, dispose } = await installTinyStore(["search"]);
  onTestFinished(dispose);
  const from = withTinyModernBert(temporaryFolder());
  const start = (offered) =>
    startEditor({
      environment: { ...environment, OSSICLE_MANIFEST: from },
      initializationOptions: { extension: { trusted: true, offered }, ossicle: { context: false } },
    });
  const offers = (editor) => editor.all("window/showMessageRequest").map(({ message }) => message);
  const editor = await start([]);
  await (await openWarm(editor)).complete();
  await eventually(() => offers(editor)).toEqual([expect.stringMatching(/ModernBERT\. The download is \d+ kB/)]);
  const { offered, missing } = await editor.execute("ossicle.status", {});
  expect(missing.map(({ group }) => group)).toEqual(["summary"]);

  const later = await start(offered);
  await (await openWarm(later)).complete();
  const search = async () => (await later.execute("ossicle.fill", { query: SENTENCE })).results;
  const before = await search();
  await later.execute("ossicle.installModels", { groups: ["search"], from });
  expect(await search()).not.toEqual(before);
  expect(offers(later)).toEqual([]);
});

it("a store with no judge summarizes and says so, and the judge is offered once and then takes part", async () => {
  const { environment, dispose } = await installTinyStore(["summary"]);
  onTestFinished(dispose);
  const from = withOptional(temporaryFolder(), TINY_JUDGE);
  const editor = await startEditor({
    environment: { ...environment, OSSICLE_MANIFEST: from },
    initializationOptions: { extension: { trusted: true, offered: [] }, ossicle: { context: false } },
  });
  const selection = editor.open(QUESTION).selection();
  const notice = async () => (await editor.execute("ossicle.summarize", selection)).notice ?? "";
  for (let time = 0; time < 2; time++) expect(await notice()).toContain("No model has checked this");
  expect(editor.all("window/showMessageRequest")).toMatchObject([{ message: expect.stringContaining("checks them") }]);
  expect(await editor.execute("ossicle.status", {})).toHaveProperty("judgeSize");

  await editor.execute("ossicle.installModels", { groups: ["summary"], from, skipOptional: true });
  expect(await notice()).not.toContain("No model has checked this");
  expect(await editor.execute("ossicle.status", {})).not.toHaveProperty("judgeSize");
});

it("a damaged model gets one message, which offers to mend it", async () => {
  const { store, environment, dispose } = await installTinyStore(["search"]);
  onTestFinished(dispose);
  const weights = join(await store.locate("distilbert"), "weights.bin");
  truncateSync(weights, statSync(weights).size - 1);
  const editor = await startEditor({ environment });
  const note = editor.open(SENTENCE);
  for (let time = 0; time < 3; time++) expect((await note.complete()).items).toEqual([]);
  expect(editor.all("window/showMessageRequest")).toMatchObject([
    { message: expect.stringContaining("distilbert is damaged") },
  ]);
  expect(editor.messages).toHaveLength(1);
});

describe("with a runtime that", () => {
  function copyBuild(spoil) {
    const dist = join(temporaryFolder(), "dist");
    cpSync(join(ROOT, "dist"), dist, {
      recursive: true,
      filter: (path) => !/(\.so[.\d]*|\.dylib|\.dll|\.node|\.map|lexicon)$/.test(path),
    });
    symlinkSync(join(ROOT, "dist", "lexicon"), join(dist, "lexicon"), "junction");
    writeFileSync(join(dist, "..", "package.json"), '{"type": "module"}');
    spoil(
      join(
        dist,
        "node_modules/onnxruntime-node/bin/napi-v6",
        process.platform,
        process.arch,
        "onnxruntime_binding.node",
      ),
    );
    return [join(dist, "server.js")];
  }

  it.each([
    ["is missing", () => undefined],
    ["will not load", (binding) => writeFileSync(binding, "not a library")],
  ])("%s, spelling works and one message names the cause", async (_, spoil) => {
    const editor = await startWithModels({ program: copyBuild(spoil), ossicle: { context: true } });
    const note = editor.open(`No asprin. ${SENTENCE}`);
    for (let time = 0; time < 3; time++) {
      expect((await note.complete()).items).toEqual([]);
      await expect(editor.execute("ossicle.fill", { query: SENTENCE })).rejects.toThrow(/ONNX Runtime/);
    }
    await eventually(() => note.flagged).toEqual(["asprin"]);
    expect(editor.messages).toEqual([expect.stringContaining("ONNX Runtime")]);
    expect((await editor.execute("ossicle.status", {})).problem).toContain("ONNX Runtime");
  });

  it.skipIf(process.platform === "win32")(
    "keeps dying, it is restarted only so often, and spelling goes on",
    async () => {
      const editor = await startWithModels();
      let refusal;
      for (let time = 0; time < 20 && !refusal; time++) {
        await editor.execute("ossicle.fill", { query: SENTENCE }).catch((error) => (refusal = error.message));
        for (const child of editor.children()) process.kill(child, "SIGKILL");
        await eventually(() => editor.children()).toEqual([]);
      }
      expect(refusal).toContain("keeps stopping");
      const note = editor.open("No asprin.");
      await eventually(() => note.flagged).toEqual(["asprin"]);
    },
  );
});

describe("with the device set to CUDA, which is not set up", () => {
  it("our extension's status says that it is the CPU, and why", async () => {
    const editor = await startWithModels({ extension: EXTENSION, ossicle: { device: "cuda" } });
    await openWarm(editor);
    expect(editor.all("ossicle/status").at(-1).device).toEqual({
      device: "cpu",
      fellBack: true,
      reason: expect.stringContaining("CUDA"),
    });
  });

  it("another editor is told once", async () => {
    const editor = await startWithModels({ ossicle: { device: "cuda" } });
    await openWarm(editor);
    await editor.execute("ossicle.summarize", editor.open(QUESTION).selection());
    expect(editor.messages).toEqual([expect.stringMatching(/CPU.*CUDA/)]);
  });
});

describe("the context pass", () => {
  it.skipIf(process.platform === "win32")("never holds up the first", async () => {
    const editor = await startWithModels({ ossicle: { context: true } });
    const note = editor.open("She had a lumber puncture, and asprin.");
    await eventually(() => editor.children()).not.toEqual([]);
    const children = editor.children();
    for (const child of children) process.kill(child, "SIGSTOP");
    note.type(" She has dyspnia.");
    await eventually(() => note.flagged).toEqual(expect.arrayContaining(["asprin", "dyspnia"]));
    expect((await note.actions("dyspnia"))[0].title).toMatch(/^Change/);
    for (const child of children) process.kill(child, "SIGCONT");
  });

  it("names its limit for a very long document, and loads no model", async () => {
    const editor = await startWithModels({ ossicle: { context: true } });
    editor.open("She is well today.\n".repeat(14_000));
    await eventually(() => editor.messages).toEqual([expect.stringContaining("250,000")]);
    expect(editor.children()).toEqual([]);
  });
});
