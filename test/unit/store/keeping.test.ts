import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TINY_MANIFEST } from "../../fixtures/tiny-store.js";
import { filesIn, flipByte, scene, SEARCH_MODELS, temporaryFolder } from "./scene.js";

async function installed(groups = ["search"]) {
  const setting = await scene();
  await setting.store.install(groups, { from: TINY_MANIFEST });
  return { ...setting, model: await setting.store.locate("distilbert") };
}

test("an empty store says what to run, and is not made by being read", async () => {
  const { store, folder } = await scene();
  await expect(store.locate("bart-base")).rejects.toThrow(
    /search models are not installed.*`ossicle models install search`.*\d+ kB/,
  );
  expect((await store.verify()).map((model) => model.state)).toEqual(Array(5).fill("missing"));
  expect(await store.remove(["search", "summary"])).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});

test("a store that is a file is named", async () => {
  const { store, folder } = await scene();
  writeFileSync(folder, "");
  await expect(store.install(["search"])).rejects.toThrow(folder);
  expect(store.isInstalled("search")).toBe(false);
});

test("installing again writes nothing and asks for nothing, even with a new adapter", async () => {
  const { open, folder, hub } = await installed();
  const manifestFolder = temporaryFolder();
  cpSync(TINY_MANIFEST, manifestFolder, { recursive: true });
  flipByte(join(manifestFolder, "distilbert/adapter.onnx"));
  const before = filesIn(folder);
  expect(await open({ manifestFolder }).install(["search"])).toEqual([]);
  expect(hub.requests).toEqual([]);
  expect(filesIn(folder)).toEqual(before);
});

test("a version of Ossicle that needs other files does not take these for them", async () => {
  const { open } = await installed();
  const manifestFolder = temporaryFolder();
  const manifest = JSON.parse(readFileSync(join(TINY_MANIFEST, "manifest.json"), "utf8"));
  manifest.models[0].weights.sha256 = "0".repeat(64);
  writeFileSync(join(manifestFolder, "manifest.json"), JSON.stringify(manifest));
  expect(open({ manifestFolder }).list().slice(0, 2)).toMatchObject([{ state: "missing" }, { state: "installed" }]);
});

describe("a damaged model", () => {
  const DAMAGE = {
    overwritten: flipByte,
    cut: (path) => truncateSync(path, 9),
    grown: (path) => appendFileSync(path, "x"),
    deleted: rmSync,
  };
  const cases = Object.keys(DAMAGE).flatMap((how) => ["weights.bin", "tokenizer.json"].map((file) => [file, how]));

  test.each(cases)("with %s %s gets one message, and only that file is fetched again", async (file, how) => {
    const { store, hub, model } = await installed();
    const sound = readFileSync(join(model, file));
    DAMAGE[how](join(model, file));
    await expect(store.locate("distilbert")).rejects.toThrow(/distilbert is damaged.*`ossicle models install search`/);
    expect(store.problem("search")).toContain(join(model, file));
    expect(await store.install(["search"])).toEqual(["distilbert"]);
    expect(hub.requests.map((request) => request.file)).toEqual([file === "weights.bin" ? "model.safetensors" : file]);
    expect(readFileSync(join(await store.locate("distilbert"), file)).equals(sound)).toBe(true);
  });

  test.each(["verify", "install"])("whose time is unchanged is not hashed by a load, but is by %s", async (command) => {
    const { store, open, model } = await installed();
    const weights = join(model, "weights.bin");
    // Touched but sound: this load hashes it, and remembers the new time.
    utimesSync(weights, 1e9, 1e9);
    await store.locate("distilbert");
    flipByte(weights);
    utimesSync(weights, 1e9, 1e9);
    expect(await open().locate("distilbert")).toBe(model);
    if (command === "install") return expect(await store.install(["search"])).toEqual(["distilbert"]);
    expect((await store.verify())[0].state).toBe("damaged");
    await expect(open().locate("distilbert")).rejects.toThrow("damaged");
  });

  test("is not one whose stamp was lost or torn", async () => {
    const { store, model } = await installed();
    rmSync(join(model, "tokenizer.json.stamp"));
    writeFileSync(join(model, "weights.bin.stamp"), "{");
    expect(store.isInstalled("search")).toBe(true);
    expect(await store.locate("distilbert")).toBe(model);
    expect(statSync(join(model, "weights.bin.stamp")).size).toBeGreaterThan(1);
  });
});

test("a store of a newer format is refused by name, and left whole", async () => {
  const { store, folder } = await installed();
  writeFileSync(join(folder, "ossicle-store.json"), '{"format": 2}');
  const before = filesIn(folder);
  const message = /has format 2, from a newer Ossicle/;
  await expect(store.install(["summary"])).rejects.toThrow(message);
  await expect(store.remove(["search"])).rejects.toThrow(message);
  await expect(store.locate("distilbert")).rejects.toThrow(message);
  await expect(store.verify()).rejects.toThrow(message);
  await expect(store.pack(temporaryFolder())).rejects.toThrow(message);
  expect(store.problem("search")).toMatch(message);
  expect(filesIn(folder)).toEqual(before);
});

test.each(["", "null", '{"format": 1, "adopted": {"t5-base": "../elsewhere"}}'])(
  "an index that reads %j is named, and deleting it loses no model",
  async (content) => {
    const { store, folder } = await installed();
    writeFileSync(join(folder, "ossicle-store.json"), content);
    expect(store.problem("search")).toMatch(/ossicle-store\.json is damaged\. Delete/);
    rmSync(join(folder, "ossicle-store.json"));
    expect(store.isInstalled("search")).toBe(true);
  },
);

test("removing a group deletes that group, and nothing of the user's", async () => {
  const { store, folder } = await installed(["search", "summary"]);
  const theirs = ["notes.txt", "distilbert/weights.bin", "search-results-2024/a.txt", "models/b.txt"];
  for (const path of theirs) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), "mine");
  }
  expect(await store.remove(["search"])).toEqual(SEARCH_MODELS.toSorted());
  expect([store.isInstalled("search"), store.isInstalled("summary")]).toEqual([false, true]);
  await store.remove(["summary"]);
  expect(Object.keys(filesIn(folder))).toEqual([...theirs, "ossicle-store.json"].map((path) => join(path)).sort());
});
