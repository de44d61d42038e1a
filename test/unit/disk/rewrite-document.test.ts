import { linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { rewriteDocument } from "../../../server/src/disk/rewrite-document.js";
import { temporaryFolder } from "../store/scene.js";

const disk = vi.hoisted(() => ({ beforeStep: undefined }));
afterEach(() => void (disk.beforeStep = undefined));

// Every change to the disk passes through `disk.beforeStep`, and a write takes only four bytes at a time.
vi.mock("node:fs", async (original) => {
  const real = await original<typeof import("node:fs")>();
  const writeSync = (file, bytes, start, length, at) => real.writeSync(file, bytes, start, Math.min(length, 4), at);
  const watched = ["writeFileSync", "writeSync", "ftruncateSync", "fsyncSync", "renameSync"].map((name) => [
    name,
    (...parameters) => {
      const { beforeStep } = disk;
      disk.beforeStep = undefined;
      try {
        beforeStep?.(name);
      } finally {
        disk.beforeStep = beforeStep;
      }
      return { ...real, writeSync }[name](...parameters);
    },
  ]);
  return { ...real, ...Object.fromEntries(watched) };
});

const OLD = "Give asprin daily.";
const ioError = () => Object.assign(new Error("EIO"), { code: "EIO", errno: -5, syscall: "write" });

describe.each([
  ["grows", "Give aspirin every day.", false],
  ["is hard-linked and grows", "Give aspirin every day.", true],
  ["is hard-linked and shrinks", "Take aspirin.", true],
])("a document that %s", (_, corrected, isLinked) => {
  async function rewrite(beforeStep) {
    const folder = temporaryFolder();
    const path = join(folder, "a.md");
    writeFileSync(path, OLD);
    if (isLinked) linkSync(path, join(temporaryFolder(), "b.md"));
    const texts = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    let steps = 0;
    disk.beforeStep = (name) => beforeStep({ step: steps++, name, path, texts });
    const error = await rewriteDocument(path, Buffer.from(OLD), Buffer.from(corrected)).catch((error) => error);
    disk.beforeStep = undefined;
    return { error, steps, texts: texts(), text: readFileSync(path, "utf8") };
  }

  test("has its old or its new text on the disk at every moment", async () => {
    const moments = [];
    const { texts } = await rewrite(({ texts }) => moments.push(texts()));
    expect(moments.length).toBeGreaterThan(2);
    expect([texts, moments.filter((moment) => !moment.includes(OLD))]).toEqual([[corrected], []]);
  });

  test("is as it was, whichever step fails", async () => {
    const { steps } = await rewrite(() => {});
    for (let failing = 0; failing < steps; failing++) {
      const { error, texts } = await rewrite(({ step }) => {
        if (step === failing) throw ioError();
      });
      expect([error.message, texts]).toEqual([expect.stringMatching(/a\.md, which is unchanged/), [OLD]]);
    }
  });

  test("is as it was, or the message says where its old text is, where the disk fails for good", async () => {
    const { steps } = await rewrite(() => {});
    for (let failing = 0; failing < steps; failing++) {
      const { error, text } = await rewrite(({ step }) => {
        if (step >= failing) throw ioError();
      });
      const rescue = /old text is in (.+\.old):/.exec(error.message)?.[1];
      expect(rescue ? readFileSync(rescue, "utf8") : text).toBe(OLD);
    }
  });

  test("keeps a save that comes while the copy is being written", async () => {
    const { error, texts } = await rewrite(
      ({ name, path }) => name === "writeFileSync" && writeFileSync(path, "Saved."),
    );
    expect([error.message, texts]).toEqual([expect.stringMatching(/a\.md changed while/), ["Saved."]]);
  });
});
