import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Scheduler } from "../../../server/src/assistant/scheduler.js";

let scheduler, done;
const visible = {};
const job = (urgency, owner = {}, signal) => ({ urgency, owner, signal });

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  scheduler = Object.assign(new Scheduler(), { visible });
  done = [];
});
afterEach(() => vi.useRealTimers());

/** Lets all run that can, with the clock standing still. */
async function settle() {
  for (let turn = 0; turn < 100; turn++) await nextTurn();
}

/** Work that goes on until the function that is returned is called. */
function hold(start) {
  let end;
  const ended = start(() => new Promise((resolve) => (end = resolve)));
  return () => (end(), ended);
}

const turn = (name, ...details) => scheduler.turn(job(...details)).then(() => done.push(name));
const borrow = (name, ...details) => scheduler.whenModelsAreFree(job(...details), async () => done.push(name));

describe("the thread", () => {
  test("goes to the keystroke, then to what was asked for, then to the visible document, then to the rest", async () => {
    await Promise.all([
      turn("rest", "background"),
      turn("visible", "background", visible),
      turn("asked", "asked"),
      turn("an edit elsewhere", "keystroke"),
      turn("keystroke", "keystroke", visible),
    ]);
    expect(done).toEqual(["keystroke", "an edit elsewhere", "asked", "visible", "rest"]);
  });

  test("is given up after a slice, or at once by a job that is cancelled", async () => {
    const cancel = new AbortController();
    const long = job("asked", {}, cancel.signal);
    await scheduler.turn(long);
    expect(scheduler.isDue(long)).toBe(false);
    vi.advanceTimersByTime(10);
    expect(scheduler.isDue(long)).toBe(true);
    await scheduler.turn(long);
    cancel.abort(new Error("cancelled"));
    expect(scheduler.isDue(long)).toBe(true);
    await expect(scheduler.turn(long)).rejects.toThrow("cancelled");
  });

  test("reaches the least urgent job behind one that never ends", async () => {
    void turn("rest", "background");
    for (let slice = 0; slice < 20; slice++) await turn("asked", "asked");
    expect(done).toContain("rest");
  });

  test("is kept free for a query, though not from a keystroke, and not for long", async () => {
    hold((work) => scheduler.query(work));
    void turn("rest", "background");
    await settle();
    await turn("keystroke", "keystroke");
    await settle();
    expect(done).toEqual(["keystroke"]);
    vi.advanceTimersByTime(1000);
    await settle();
    expect(done).toEqual(["keystroke", "rest"]);
  });
});

describe("the models", () => {
  test("are taken from background work by a query, and then go to the visible document first", async () => {
    let attempts = 0;
    const interrupted = scheduler.whenModelsAreFree(job("background"), async (signal) => {
      if (++attempts === 1) await once(signal, "abort");
      signal.throwIfAborted();
      done.push("interrupted");
    });
    const waiting = [borrow("rest", "background"), borrow("visible", "background", visible)];
    await settle();
    const endQuery = hold((work) => scheduler.query(work));
    await settle();
    expect(done).toEqual([]);
    await Promise.all([endQuery(), interrupted, ...waiting]);
    expect(done).toEqual(["visible", "rest", "interrupted"]);
  });

  test.each([
    ["the writer types", () => (scheduler.noteEdit(), () => vi.advanceTimersByTime(1000))],
    ["a summary is made", () => hold((work) => scheduler.request(work))],
  ])("run only when asked while %s", async (_, start) => {
    const end = start();
    const background = borrow("background", "background", visible);
    await borrow("asked", "asked");
    await settle();
    expect(done).toEqual(["asked"]);
    await end();
    await background;
    expect(done).toEqual(["asked", "background"]);
  });

  test("pass on from a job that fails, and over one that was cancelled while it waited", async () => {
    const cancel = new AbortController();
    const outcomes = Promise.allSettled([
      scheduler.whenModelsAreFree(job("asked"), () => Promise.reject(new Error("failed"))),
      borrow("cancelled", "asked", {}, cancel.signal),
      borrow("last", "asked"),
    ]);
    cancel.abort(new Error("cancelled"));
    expect((await outcomes).map(({ reason }) => reason?.message)).toEqual(["failed", "cancelled", undefined]);
    expect(done).toEqual(["last"]);
  });
});
