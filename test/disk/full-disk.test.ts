import { linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rewriteDocument } from "../../server/src/disk/rewrite-document.js";
import { reserveCopy } from "../../server/src/disk/write-copy.js";
import { openAliases } from "../../server/src/rules/spelling/aliases/alias-index.js";
import { importAliases } from "../../server/src/rules/spelling/aliases/import-aliases.js";
import { addToWordList } from "../../server/src/rules/spelling/user-words/word-list.js";
import { TINY_MANIFEST } from "../fixtures/tiny-store.js";
import { scene, temporaryFolder } from "../unit/store/scene.js";
import { BLOCK, contentsOf, shell, smallDisk, withEverMoreRoom } from "./small-disk.js";

const NO_SPACE = { name: "UserError", message: expect.stringMatching(/no space left|not enough disk space/) };

describe.each(["blocks", "files"])("on a disk that runs out of %s", (unit) => {
  const leavesAllAsItWas = (disk) => (error, before) => {
    expect(error).toMatchObject(NO_SPACE);
    expect(contentsOf(disk.folder)).toEqual(before);
  };

  test.each([
    ["grows", 8, false],
    ["shrinks", 3, false],
    ["has a hard link and grows", 8, true],
    ["has a hard link and shrinks", 3, true],
  ])("a document that %s is old or new", async (_, blocks, isLinked) => {
    const disk = smallDisk();
    const [old, corrected] = [Buffer.alloc(5 * BLOCK - 7, "old "), Buffer.alloc(blocks * BLOCK + 7, "new")];
    const failures = await withEverMoreRoom(disk, unit, {
      prepare() {
        writeFileSync(disk.path("a.md"), old);
        if (isLinked) linkSync(disk.path("a.md"), disk.path("b.md"));
      },
      work: () => rewriteDocument(disk.path("a.md"), old, corrected),
      afterFailure: leavesAllAsItWas(disk),
    });
    expect(failures).toBeGreaterThan(0);
    expect(Object.values(contentsOf(disk.folder))).toEqual(Array(isLinked ? 2 : 1).fill(corrected.toString()));
  });

  test("a reviewed copy is whole or absent", async () => {
    const disk = smallDisk();
    const [original, copy, bytes] = [disk.path("a.docx"), disk.path("b.docx"), Buffer.alloc(3 * BLOCK + 7, "new")];
    const failures = await withEverMoreRoom(disk, unit, {
      prepare: () => writeFileSync(original, "old"),
      work: async () => (await reserveCopy(original, copy, { mayReplace: false }))(bytes),
      afterFailure: leavesAllAsItWas(disk),
    });
    expect([failures > 1, contentsOf(disk.folder)]).toEqual([true, { "a.docx": "old", "b.docx": `${bytes}` }]);
  });

  test.each([
    ["whose last block has room for half a character", `${"a".repeat(BLOCK - 3)}\n`],
    ["that does not exist yet", undefined],
  ])("a word list %s is old or new", async (_, old) => {
    const disk = smallDisk();
    const failures = await withEverMoreRoom(disk, unit, {
      prepare: () => old && writeFileSync(disk.path("words.txt"), old),
      work: () => addToWordList(disk.path("words.txt"), "Zörb"),
      afterFailure: leavesAllAsItWas(disk),
    });
    expect([failures > 0, readFileSync(disk.path("words.txt"), "utf8")]).toEqual([true, `${old ?? ""}Zörb\n`]);
  });

  test("the alias index is old or new", async () => {
    const disk = smallDisk();
    const dumpOf = (titles) => {
      const path = join(temporaryFolder(), "dump.xml");
      const pages = titles.map((title, id) => `<page><title>${title}</title><ns>0</ns><id>${id}</id></page>`);
      writeFileSync(path, `<mediawiki>${pages.join("")}</mediawiki>`);
      return path;
    };
    const titles = [..."abcdefghijklmnop"].flatMap((first, _, all) => all.map((second) => `Zorba${first}${second}`));
    const [old, larger] = [dumpOf(["Urethra"]), dumpOf(titles)];
    const failures = await withEverMoreRoom(disk, unit, {
      prepare: () => importAliases(old, disk.folder),
      work: () => importAliases(larger, disk.folder),
      afterFailure: leavesAllAsItWas(disk),
    });
    expect(failures).toBeGreaterThan(2);
    expect(titles.map(openAliases(disk.folder).match)).toEqual(titles);
  });

  const expectSound = async (store, folder) => {
    expect((await store.verify()).filter(({ state }) => state === "damaged")).toEqual([]);
    expect(readdirSync(folder, { recursive: true }).filter((name) => /\.(partial|lock|tmp)$/.test(name))).toEqual([]);
  };

  test("each model of an install is whole or absent, and those that were there stay", async () => {
    const disk = smallDisk();
    const { store } = await scene({ folder: disk.folder });
    const steps = {
      prepare: () => store.install(["search"], { from: TINY_MANIFEST }),
      work: () => store.install(["summary"]),
      async afterFailure(error, before) {
        expect(error).toMatchObject(NO_SPACE);
        expect(contentsOf(disk.folder)).toMatchObject(before);
        await expectSound(store, disk.folder);
      },
    };
    expect(await withEverMoreRoom(disk, unit, steps, unit === "blocks" ? 5 : 1)).toBeGreaterThan(5);
    expect(store.isInstalled("summary")).toBe(true);
  });

  test("so too where another program fills it during the install", async () => {
    const disk = smallDisk();
    const { store } = await scene({ folder: disk.folder });
    let failures = 0;
    for (let moment = 0; ; moment++) {
      disk.reset();
      const phases = new Set();
      const onProgress = ({ model, phase }) => {
        if (!phases.has(model + phase) && phases.add(model + phase).size === moment + 1) disk.leave(0, unit);
      };
      await store
        .install(["search"], { onProgress })
        .catch((error) => (failures++, expect(error).toMatchObject(NO_SPACE)));
      await expectSound(store, disk.folder);
      disk.free();
      await store.install(["search"]);
      expect(store.isInstalled("search")).toBe(true);
      if (phases.size <= moment) break;
    }
    expect(failures).toBeGreaterThan(3);
  });

  test("an adopted model takes its seat whole or not at all", async () => {
    const disk = smallDisk();
    const { store } = await scene({ folder: disk.folder });
    const seat = async () => (await store.verify()).at(-1);
    const steps = {
      prepare: () => store.install(["summary"], { from: TINY_MANIFEST }),
      work: () => store.adopt(join(TINY_MANIFEST, "../tiny-pegasus")),
      async afterFailure(error) {
        expect(error).toMatchObject(NO_SPACE);
        expect(await seat()).toMatchObject({ name: "flan-t5-base", state: "installed" });
        await expectSound(store, disk.folder);
      },
    };
    expect(await withEverMoreRoom(disk, unit, steps, unit === "blocks" ? 3 : 1)).toBeGreaterThan(5);
    expect(await seat()).toMatchObject({ name: "pegasus-large", state: "installed" });
  });

  test("a pack holds only whole files", async () => {
    const disk = smallDisk();
    const { store } = await scene();
    await store.install(["search"]);
    const whole = temporaryFolder();
    await store.pack(whole, ["search"]);
    const failures = await withEverMoreRoom(disk, unit, {
      prepare() {},
      work: () => store.pack(disk.folder, ["search"]),
      afterFailure(error) {
        expect(error).toMatchObject(NO_SPACE);
        expect(contentsOf(whole)).toMatchObject(contentsOf(disk.folder));
      },
    });
    expect([failures > 3, contentsOf(disk.folder)]).toEqual([true, contentsOf(whole)]);
  });
});

test("models can be removed from a full disk", async () => {
  const disk = smallDisk();
  const { store } = await scene({ folder: disk.folder });
  await store.install(["search"]);
  disk.leave(0);
  expect(await store.remove(["search"])).toHaveLength(2);
});

describe("the command line", () => {
  const TEXT = `Give asprin.\n\n${"The patient was well.\n".repeat(8000)}`;

  test.each([
    ["a disk that fills", "", /no space left/],
    ["a limit on the size of files", "ulimit -f 64;", /file too large/],
  ])("--fix under %s leaves the file, claims no fix, and exits 2", (_, limit, cause) => {
    const disk = smallDisk();
    writeFileSync(disk.path("a.md"), TEXT);
    if (!limit) disk.leave(22);
    const { status, stderr } = shell(disk, `${limit} ossicle check --fix a.md`);
    expect(stderr).toMatch(/^ossicle: Cannot write a\.md, which is unchanged: [^\n]+\n$/);
    expect([status, cause.test(stderr), contentsOf(disk.folder)]).toEqual([2, true, { "a.md": TEXT }]);
  });

  test.each(["check a.md", "check a.md --format json", "check a.md --format sarif", "check --fix - <a.md", "--help"])(
    "`%s` exits 2 when stdout is cut short, or takes nothing",
    (command) => {
      for (const room of [0, 10]) {
        const disk = smallDisk();
        writeFileSync(disk.path("a.md"), "Give asprin.\n");
        writeFileSync(disk.path("out"), "x".repeat(BLOCK - room));
        disk.leave(0);
        const stderr = expect.stringContaining("Standard output is cut short: no space left on device.");
        expect(shell(disk, `ossicle ${command} >>out`)).toMatchObject({ status: 2, stderr });
      }
    },
  );

  test("output to a file with room is whole", () => {
    const disk = smallDisk();
    writeFileSync(disk.path("a.md"), `é ${TEXT}`);
    expect(shell(disk, "ossicle check --fix - <a.md >out 2>log").status).toBe(0);
    expect(readFileSync(disk.path("out"), "utf8")).toBe(`é ${TEXT.replace("asprin", "aspirin")}`);
  });

  test("a list of fixes that is cut short on stderr is an error too", () => {
    const disk = smallDisk();
    writeFileSync(disk.path("log"), "x".repeat(BLOCK - 3));
    disk.leave(0);
    expect(shell(disk, "echo Give asprin. | ossicle check --fix - 2>>log").status).toBe(2);
  });
});
