import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TINY_MANIFEST } from "../../fixtures/tiny-store.js";
import { filesIn, flipByte, scene, SEARCH_MODELS, temporaryFolder } from "./scene.js";

async function searchPack() {
  const { store } = await scene();
  await store.install(["search"]);
  const pack = join(temporaryFolder(), "new", "pack");
  expect(await store.pack(pack)).toEqual(SEARCH_MODELS);
  return pack;
}

function checkpoints(layout = (name) => name) {
  const from = temporaryFolder();
  for (const name of SEARCH_MODELS)
    cpSync(join(TINY_MANIFEST, name, "checkpoint"), join(from, layout(name)), { recursive: true });
  return from;
}

test("a pack installs with no network, and is left as it was", async () => {
  const from = await searchPack();
  const before = filesIn(from);
  const { store, hub } = await scene();
  expect(await store.install(["search"], { from })).toEqual(SEARCH_MODELS);
  expect((await store.verify()).slice(0, 2)).toMatchObject([{ installed: true }, { installed: true }]);
  expect(hub.requests).toEqual([]);
  expect(filesIn(from)).toEqual(before);
});

test.each(["NAME", "tiny/NAME", "models--tiny--NAME/snapshots/main"])(
  "checkpoints in %s install, and stay",
  async (layout) => {
    const from = checkpoints((name) => layout.replace("NAME", name));
    const before = filesIn(from);
    const { store } = await scene();
    expect(await store.install(["search"], { from })).toEqual(SEARCH_MODELS);
    expect(filesIn(from)).toEqual(before);
  },
);

test("a folder that lacks a model is refused before anything is installed", async () => {
  const from = await searchPack();
  const { store, folder, hub } = await scene();
  await expect(store.install(["search", "summary"], { from })).rejects.toThrow(
    /does not hold the summary model bart-large-cnn/,
  );
  await expect(store.install(["search"], { from: join(from, "typo") })).rejects.toThrow(/typo does not exist/);
  expect([filesIn(folder), hub.requests]).toEqual([{}, []]);
});

test.each([
  ["weights.bin", flipByte, "has the wrong SHA-256"],
  ["weights.bin", (path) => truncateSync(path, 2000), "is cut short"],
  ["tokenizer.json", flipByte, "has the wrong SHA-256"],
  ["tokenizer.json", rmSync, "is missing"],
  ["model.safetensors", flipByte, "has the wrong SHA-256"],
  [
    "model.safetensors",
    (path) => writeFileSync(path, "version https://git-lfs.github.com/spec/v1\n"),
    "is a Git LFS pointer",
  ],
])("a bad %s is named, and leaves nothing behind (%#)", async (file, spoil, fault) => {
  const from = file === "model.safetensors" ? checkpoints() : await searchPack();
  const { store, folder } = await scene();
  spoil(join(from, "distilbert", file));
  await expect(store.install(["search"], { from })).rejects.toThrow(`${join(from, "distilbert", file)} ${fault}`);
  expect(Object.keys(filesIn(folder)).filter((path) => path !== "ossicle-store.json")).toEqual([]);
});

test("models that are missing or damaged are not packed", async () => {
  const { store } = await scene();
  const pack = temporaryFolder();
  await expect(store.pack(pack)).rejects.toThrow("No models are installed");
  await store.install(["search"]);
  await expect(store.pack(pack, ["search", "summary"])).rejects.toThrow("summary models are not installed");
  flipByte(join(await store.locate("bart-base"), "weights.bin"));
  await expect(store.pack(pack)).rejects.toThrow("bart-base is damaged");
  // Now that the damage is known, the group is still not passed over in silence.
  await expect(store.pack(pack)).rejects.toThrow("bart-base is damaged");
  expect(filesIn(pack)).toEqual({});
});

describe("an adopted model", () => {
  const names = (store) => store.specs("summary").map((spec) => spec.name);
  const BUNDLED = ["bart-large-cnn", "t5-base", "flan-t5-base"];
  const WITH_PEGASUS = ["bart-large-cnn", "t5-base", "pegasus-large"];

  function trained(change = {}) {
    const source = temporaryFolder();
    cpSync(join(TINY_MANIFEST, "../tiny-pegasus"), source, { recursive: true });
    const manifest = JSON.parse(readFileSync(join(source, "manifest.json"), "utf8"));
    Object.assign(manifest.models[0], change);
    writeFileSync(join(source, "manifest.json"), JSON.stringify(manifest));
    return source;
  }

  test("holds its seat without the trainer's folder, until the group is removed", async () => {
    const { store, open, hub, folder } = await scene();
    const source = trained();
    const graph = readFileSync(join(source, "pegasus-large/encoder.int8.onnx"));
    expect(await store.adopt(source)).toEqual(["pegasus-large"]);
    rmSync(source, { recursive: true });
    expect(names(open())).toEqual(WITH_PEGASUS);
    expect(readFileSync(join(open().specs("summary")[2].folder, "encoder.int8.onnx")).equals(graph)).toBe(true);
    await store.install(["summary"]);
    expect(hub.checkpointRequests().map((request) => request.model)).toEqual(BUNDLED);
    expect(store.isInstalled("summary")).toBe(true);
    expect(store.specsToLoad("summary").at(-1)).toMatchObject({ name: "flan-t5-base", onlyTags: true });
    await store.remove(["summary"]);
    expect(names(store)).toEqual(BUNDLED);
    expect(Object.keys(filesIn(folder))).toEqual(["ossicle-store.json"]);
  });

  test("gives way to the same model trained again", async () => {
    const { store, folder } = await scene();
    const source = trained();
    await store.adopt(source);
    await store.adopt(source);
    writeFileSync(join(source, "pegasus-large/adapter.onnx"), "better");
    await store.adopt(source);
    expect(readFileSync(join(store.specs("summary")[2].folder, "adapter.onnx"), "utf8")).toBe("better");
    expect(Object.keys(filesIn(folder)).filter((path) => path.endsWith("adapter.onnx"))).toHaveLength(1);
  });

  test.each([
    ["with the tagger", ["flan-t5-base"]],
    ["that has no tagger", []],
  ])("travels in a pack %s", async (_, taggers) => {
    const [near, far] = [await scene(), await scene()];
    const pack = temporaryFolder();
    await near.store.adopt(trained());
    await near.store.install(["summary"]);
    await near.store.pack(pack);
    if (taggers.length === 0) rmSync(join(pack, "flan-t5-base"), { recursive: true });
    await far.store.adopt(pack);
    await far.store.install(["summary"], { from: pack });
    expect([names(far.store), far.store.isInstalled("summary"), far.hub.requests]).toEqual([WITH_PEGASUS, true, []]);
    expect(far.store.specsToLoad("summary").map(({ name }) => name)).toEqual([...WITH_PEGASUS, ...taggers]);
  });

  test.each([
    [{ replaces: undefined }, /which bundled model it replaces/],
    [{ replaces: "distilbert" }, /the summary models are bart-large-cnn, t5-base, flan-t5-base/],
    [{ name: "t5-base" }, /another bundled model has that name/],
    [{ weights: { bytes: 5, sha256: "0".repeat(64) } }, /wrong SHA-256/],
  ])("with %j is refused, and takes no seat", async (change, message) => {
    const { store } = await scene();
    await expect(store.adopt(trained(change))).rejects.toThrow(message);
    expect(names(store)).toEqual(BUNDLED);
  });
});
