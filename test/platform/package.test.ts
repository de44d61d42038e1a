// What depends on the operating system. It runs on the one at hand or, with OSSICLE_TEST_WINE, on Windows under Wine.
import { chmodSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";
import { expect, onTestFinished, test, vi } from "vitest";
import { URI } from "vscode-uri";
import { expectEveryFeature, QUERY, TINY_MODELS } from "../cli/ossicle.js";
import { docx, p } from "../fixtures/word/docx.js";
import { CUT_AT, scene, sendStart } from "../unit/store/scene.js";
import { IS_WINDOWS, IS_WINE, native, PACKAGE, user, WINE_TOOLS } from "./installed.js";

vi.setConfig({ testTimeout: 600_000 });

const TYPO = "Give asprin.\r\n";
const PROJECT = {
  ".ossicle.json":
    '\uFEFF{\r\n"ignorePaths": ["nötes\\\\old"], "overrides": [{"files": "nötes/*.md", "dialect": "en-GB"}]}',
  ".ossicle-words.txt": "zorblatinib\r\n",
};
const places = (findings) => findings.map(({ file, word }) => `${file} ${word}`);

test("it checks a folder by its configuration, word list and .gitignore", async () => {
  const text = "Give zorblatinib for anemia.";
  const { json } = user({
    ...PROJECT,
    ".gitignore": "/nötes/draft*\r\n",
    "nötes/a b.md": text,
    "nötes/old/c.md": TYPO,
    "nötes/draft.md": TYPO,
  });
  expect(places(await json(["check", "."]))).toEqual([`nötes${IS_WINDOWS ? "\\" : "/"}a b.md anemia`]);
});

test.runIf(IS_WINDOWS)("it takes wildcards and backslashes, which Windows shells pass on", async () => {
  const { json } = user({ "a/[1].MD": TYPO, "a/~$lock.md": TYPO, "a/b.txt": TYPO, "c/d/e.md": TYPO });
  expect(places(await json(["check", "a\\*.md", "c", "--exclude", ".\\d\\"]))).toEqual(["a\\[1].MD asprin"]);
});

test("it fixes a file through its hard link, keeps its line ends, and refuses one that is read-only", async () => {
  const { run, read, path } = user({ "é.md": `\uFEFF${TYPO}`, "kept.md": TYPO });
  linkSync(path("é.md"), path("link.md"));
  chmodSync(path("kept.md"), 0o444);
  const stderr = expect.stringMatching(/kept\.md is read-only/);
  expect(await run(["check", "--fix", "é.md", "kept.md"])).toMatchObject({ status: 2, stderr });
  expect([read("link.md"), read("kept.md")]).toEqual(["\uFEFFGive aspirin.\r\n", TYPO]);
  expect(readdirSync(path("."))).toHaveLength(3);
});

test("it reviews a Word document into a copy", async () => {
  const { run, json } = user({ "é paper.docx": await docx(p("She has pnuemonia and zqxvian.")) });
  expect(await run(["review", "é paper.docx"])).toMatchObject({ status: 1 });
  expect(places(await json(["check", "é paper.reviewed.docx"]))).toContain("é paper.reviewed.docx zqxvian");
});

test("it installs from a folder, fills, summarizes, removes, and exits each time", async () => {
  const machine = user();
  expect(await machine.run(["models", "install", "--from", native(TINY_MODELS)])).toMatchObject({ status: 0 });
  await expectEveryFeature(machine);
  expect(await machine.run(["doctor"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Device +cpu\./m) });
  expect(await machine.run(["models", "remove"])).toMatchObject({ status: 0 });
});

// Under Wine 8, Node cannot connect to loopback.
test.skipIf(IS_WINE)("it downloads, and resumes a download that was cut", async () => {
  const { hub } = await scene();
  const { run } = user();
  const words = ["models", "install", "search", "--mirror", hub.url];
  hub.fault = sendStart();
  expect(await run(words)).toMatchObject({ status: 2, stderr: expect.stringMatching(/resumes at/) });
  hub.fault = undefined;
  expect(await run(words)).toMatchObject({ status: 0 });
  expect(hub.checkpointRequests().map(({ start }) => start)).toEqual([0, CUT_AT, 0]);
});

test("where the runtime does not load, it names the remedy and downloads nothing", async () => {
  const [binding] = globbySync("dist/**/onnxruntime_binding.node", { cwd: PACKAGE, absolute: true });
  const { hub } = await scene();
  const { run, env } = user();
  if (IS_WINE) {
    // As on a machine with no Visual C++ Redistributable.
    env.WINEDLLOVERRIDES = "msvcp140_atomic_wait=";
  } else {
    renameSync(binding, `${binding}.kept`);
    onTestFinished(() => renameSync(`${binding}.kept`, binding));
    writeFileSync(binding, "not a library");
  }
  const remedy = IS_WINDOWS ? /Visual C\+\+ Redistributable/ : /glibc|macOS/;
  const words = ["models", "install", "search", "--mirror", hub.url];
  expect(await run(words)).toMatchObject({ status: 2, stderr: expect.stringMatching(remedy) });
  expect(hub.requests).toEqual([]);
  const anyway = IS_WINE
    ? ["models", "install", "search", "--from", native(TINY_MODELS)]
    : [...words, "--skip-runtime-check"];
  expect(await run(anyway)).toMatchObject({ status: 0 });
  expect(await run(["fill", QUERY])).toMatchObject({ status: 2, stderr: expect.stringMatching(remedy) });
});

test.each(["a drive", ...(IS_WINE ? ["a file server"] : [])])(
  "the server finds a project's files on %s",
  async (place) => {
    const { node, path, read } = user({ ...PROJECT, "nötes/a.md": "" });
    let root = URI.file(native(path(".")).replaceAll("\\", "/")).toString();
    if (place === "a file server") {
      // Wine's own stand-in for \\server\share.
      const server = join(WINE_TOOLS, "prefix", "dosdevices", "unc", "server");
      mkdirSync(server, { recursive: true });
      onTestFinished(() => rmSync(server, { recursive: true }));
      symlinkSync(path(".."), join(server, "share"));
      root = "file://server/share/work";
    }
    const programs = [join(import.meta.dirname, "editor.mjs"), join(PACKAGE, "dist", "server.js")].map(native);
    const text = "Give zorblatinib and quuxamab for anemia.";
    const result = await node([...programs, root, `${root}/n%C3%B6tes/a.md`, text, "quuxamab"]);
    expect(result).toEqual({ status: 0, stdout: '[["quuxamab","anemia"],["anemia"]]\n', stderr: "" });
    expect(read(".ossicle-words.txt")).toBe("zorblatinib\r\nquuxamab\r\n");
  },
);
