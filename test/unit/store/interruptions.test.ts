import { cpSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { TINY_MANIFEST } from "../../fixtures/tiny-store.js";
import { filesIn, flipByte, scene, SEARCH_MODELS, temporaryFolder } from "./scene.js";

const disk = vi.hoisted(() => ({ beforeWrite: undefined }));
afterEach(() => void (disk.beforeWrite = undefined));

// Every change to the disk passes through `disk.beforeWrite`, which may look at the store or throw.
vi.mock("node:fs/promises", async (original) => {
  const real = await original<typeof import("node:fs/promises")>();
  const watch = (owner, name) => {
    const call = owner[name].bind(owner);
    return async (...parameters) => (disk.beforeWrite?.(name), call(...parameters));
  };
  const open = async (...parameters: [string]) => {
    const handle = await real.open(...parameters);
    return Object.assign(handle, {
      write: watch(handle, "write"),
      appendFile: watch(handle, "appendFile"),
      sync: watch(handle, "sync"),
      // As on Windows, where a handle that appends has no right to write anywhere else.
      ...(parameters.at(1) === "a" && { truncate: () => Promise.reject(diskError("EPERM", "ftruncate")) }),
    });
  };
  const watched = ["rename", "rm", "writeFile"].map((name) => [name, watch(real, name)]);
  return { ...real, ...Object.fromEntries(watched), open, statfs: vi.fn(real.statfs) };
});
vi.mock("node:fs", async (original) => {
  const real = await original<typeof import("node:fs")>();
  return { ...real, mkdirSync: (path, options) => (disk.beforeWrite?.("mkdir"), real.mkdirSync(path, options)) };
});

const diskError = (code, syscall) => Object.assign(new Error(`${code}: ${syscall}`), { code, syscall });
const states = async (store) => (await store.verify()).map((model) => model.state);
const leftovers = (folder) => readdirSync(folder).filter((entry) => /partial|lock/.test(entry));

/** The store as a kill would leave it, before each step of `work`. Of a run of like steps, only the first counts. */
async function momentsOf(folder, work) {
  const moments = [];
  let last;
  disk.beforeWrite = (step) => {
    if (!existsSync(folder) || (step === last && /write$|append/.test(step))) return;
    last = step;
    moments.push(temporaryFolder());
    cpSync(folder, moments.at(-1), {
      recursive: true,
      preserveTimestamps: true,
      filter: (path) => !path.endsWith(".lock"),
    });
  };
  await work();
  disk.beforeWrite = undefined;
  return moments;
}

test("a kill at any moment of an install leaves each model whole or absent, and the next install finishes", async () => {
  const { store, open, folder } = await scene();
  const seen = new Set();
  for (const moment of await momentsOf(folder, () => store.install(["search"]))) {
    const survivor = open({ folder: moment });
    seen.add((await states(survivor)).slice(0, 2).join());
    await survivor.install(["search"]);
    expect([survivor.isInstalled("search"), leftovers(moment)]).toEqual([true, []]);
  }
  expect([...seen]).toEqual(["missing,missing", "installed,missing"]);
});

test("a kill at any moment of mending never makes the damaged model look sound", async () => {
  const { store, open, folder } = await scene();
  await store.install(["search"]);
  flipByte(join(await store.locate("distilbert"), "weights.bin"));
  const seen = new Set();
  for (const moment of await momentsOf(folder, () => store.install(["search"]))) {
    await expect(open({ folder: moment }).locate("distilbert")).rejects.toThrow(/damaged|not installed/);
    seen.add((await states(open({ folder: moment })))[1]);
  }
  expect([...seen]).toEqual(["installed"]);
});

test("a kill at any moment of adopting or removing leaves no seat to a model that is not whole", async () => {
  const { store, open, folder } = await scene();
  await store.install(["summary"]);
  const seen = new Set();
  const work = () => store.adopt(join(TINY_MANIFEST, "../tiny-pegasus")).then(() => store.remove(["summary"]));
  for (const moment of await momentsOf(folder, work)) {
    const { name, state } = (await open({ folder: moment }).verify()).at(-1);
    seen.add(`${name} ${state}`);
  }
  expect([...seen]).toEqual(["flan-t5-base installed", "pegasus-large installed", "flan-t5-base missing"]);
});

test.each(["mkdir", "appendFile", "write", "sync"])(
  "a disk that is full at %s is named, and given its room back",
  async (step) => {
    const { store, folder } = await scene();
    await store.install(["search"]);
    const before = filesIn(folder);
    disk.beforeWrite = (name) => {
      if (name === step) throw diskError("ENOSPC", step === "mkdir" ? step : "write");
    };
    await expect(store.install(["summary"])).rejects.toThrow(`not enough disk space in ${folder}`);
    expect([filesIn(folder), leftovers(folder)]).toEqual([before, []]);
  },
);

test("on Windows, a folder that a virus scanner holds is renamed once it lets go", async () => {
  const { store } = await scene();
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  let renames = 0;
  disk.beforeWrite = (name) => {
    if (name === "rename" && ++renames % 3 !== 0) throw diskError("EPERM", name);
  };
  await store.install(["search"]);
  expect([store.isInstalled("search"), renames]).toEqual([true, 9]);
});

test("a disk with too little room is refused before any download", async () => {
  const { store, hub } = await scene();
  vi.mocked(statfs).mockResolvedValueOnce({ blocks: 1000, bavail: 100, bsize: 1000 } as never);
  await expect(store.install(["search"])).rejects.toThrow(/not enough disk space.* is needed, and 100 kB is free/);
  expect(hub.requests).toEqual([]);
});

test("a read-only store serves its models, even a copy with new times, and says why it cannot take more", async () => {
  const { store, folder } = await scene();
  await store.install(["search"]);
  const weights = join(await store.locate("distilbert"), "weights.bin");
  utimesSync(weights, 1e9, 1e9);
  const attempts = [];
  disk.beforeWrite = (name) => {
    attempts.push(name);
    throw diskError("EROFS", name);
  };
  await store.locate("distilbert");
  await store.locate("distilbert");
  expect(await store.install(["search"])).toEqual([]);
  expect(await store.pack(temporaryFolder(), ["search"]).catch(({ message }) => message)).toMatch(/^Cannot write to/);
  // One try to save the verdict on the weights, which is then remembered, and one to make the pack's folder.
  expect(attempts).toEqual(["writeFile", "mkdir"]);
  await expect(store.install(["summary"])).rejects.toThrow(`Cannot write to ${folder}: EROFS`);
  flipByte(weights);
  await expect(store.locate(SEARCH_MODELS[0])).rejects.toThrow("damaged");
});
