import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { Inference } from "../../../server/src/inference/inference.js";
import { installTinyStore } from "../../fixtures/tiny-store.js";

const root = join(import.meta.dirname, "../../..");
let tiny, inference;
beforeAll(async () => void (tiny = await installTinyStore()));
afterAll(() => tiny.dispose());
beforeEach(() => void (inference = new Inference({ store: tiny.store, root, device: "cpu", threads: 1 })));
afterEach(() => {
  vi.useRealTimers();
  inference.dispose();
});

const roundTrip = async ([model], text = "chest pain") => (await model.detokenize(await model.tokenize([text])))[0];

/** The inference processes that this test process has started, and that still run. */
function children() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).trim().split("\n");
  const ours = rows.map((row) => row.trim().split(/\s+/)).filter((row) => Number(row[1]) === process.pid);
  return ours.filter((row) => row.at(-1).endsWith("inference.js")).map(([pid]) => Number(pid));
}

function crashDuringRequest() {
  return inference.use("search", (models) => {
    for (const pid of children()) process.kill(pid, "SIGKILL");
    return roundTrip(models);
  });
}

test("loads a group when it is first used, and ends its process when it has been idle", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  expect(inference.isWarm("summary")).toBe(false);
  expect(await inference.use("summary", roundTrip)).toBe("chest pain");
  expect([inference.isWarm("summary"), inference.isWarm("search")]).toEqual([true, false]);
  vi.advanceTimersByTime(3 * 60_000);
  expect(inference.isWarm("summary")).toBe(false);
  vi.useRealTimers();
  await expect.poll(children).toEqual([]);
});

test("a crash fails its request cleanly, and the next one works", async () => {
  await expect(crashDuringRequest()).rejects.toThrow(/model process stopped/);
  expect(await inference.use("search", roundTrip)).toBe("chest pain");
});

test("with two threads the summarizers have two processes, and a crash of one ends both", async () => {
  inference = new Inference({ store: tiny.store, root, device: "cpu", threads: 2 });
  const everyModel = (models) => Promise.all(models.map((model) => roundTrip([model])));
  expect(await inference.use("summary", everyModel)).toEqual(Array(3).fill("chest pain"));
  await expect.poll(children).toHaveLength(2);
  const crashed = inference.use("summary", (models) => (process.kill(children()[0], "SIGKILL"), everyModel(models)));
  await expect(crashed).rejects.toThrow(/model process stopped/);
  await expect.poll(children).toEqual([]);
  expect(await inference.use("summary", everyModel)).toHaveLength(3);
});

test("restarts are bounded, and allowed again a minute later", async () => {
  for (let crash = 0; crash < 5; crash++) await expect(crashDuringRequest()).rejects.toThrow(/stopped/);
  await expect(inference.warm("search")).rejects.toThrow(/keeps stopping/);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  expect(await inference.use("search", roundTrip)).toBe("chest pain");
});

test("cancelling a summary in the middle of a run ends its process", async () => {
  const cancel = new AbortController();
  const summary = inference.use(
    "summary",
    (models) => {
      // A stopped process stands for one that is deep in a long run.
      for (const pid of children()) process.kill(pid, "SIGSTOP");
      const running = roundTrip(models);
      cancel.abort(new Error("cancelled"));
      return running;
    },
    cancel.signal,
  );
  await expect(summary).rejects.toThrow("cancelled");
  await expect.poll(children, { timeout: 20_000 }).toEqual([]);
});

test("a search is answered while the summary models are busy", async () => {
  await inference.warm("summary");
  for (const pid of children()) process.kill(pid, "SIGSTOP");
  expect(await inference.use("search", roundTrip)).toBe("chest pain");
});

test("a text past the model's window is refused, never cut short", async () => {
  const source = { tokens: Array(600).fill(7), tuned: true };
  const reading = inference.use("search", ([model]) => model.predictMasked(source, [0], {}));
  await expect(reading).rejects.toThrow(/512 tokens at most/);
});

test("text that is spelt like a special token stays text, and a character that a model lacks is marked", async () => {
  await inference.use("summary", async ([bart, t5]) => {
    expect(await roundTrip([bart], "a </s> b <mask>")).toBe("a </s> b <mask>");
    expect(await roundTrip([t5], "a < 5")).toBe("a \uFFFD 5");
  });
});
