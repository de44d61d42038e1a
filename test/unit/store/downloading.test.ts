import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { HubConnection } from "../../../server/src/inference/store/hub-connection.js";
import { UserError } from "../../../server/src/user-error.js";
import { CUT_AT, filesIn, listen, mockProxy, scene, SEARCH_MODELS, sendStart, serve, TINY_SPECS } from "./scene.js";

const PAGE = "\ufeff\n<!DOCTYPE html><title>Sign in</title>";

async function failureOf(installing) {
  const error = await installing.catch((reason) => reason);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

test("downloads a group, assembles it, and keeps no checkpoint", async () => {
  const { store, folder } = await scene();
  const expected = TINY_SPECS.slice(0, 2).flatMap((spec) => Object.values(spec.files));
  expect(store.downloadBytes(["search"])).toBe(expected.reduce((sum, file) => sum + file.bytes, 0));
  expect(await store.install(["search"])).toEqual(SEARCH_MODELS);
  expect([store.isInstalled("search"), store.isInstalled("summary")]).toEqual([true, false]);
  expect(store.downloadBytes(["search"])).toBe(0);
  expect(Object.keys(filesIn(folder)).join()).not.toMatch(/safetensors|partial/);
});

test("reports each phase from its start to its end", async () => {
  const { store } = await scene();
  const steps = [];
  await store.install(["search"], { onProgress: (step) => steps.push(step) });
  const ends = steps.filter((step) => step.done === step.total).map((step) => `${step.model} ${step.phase}`);
  expect(ends).toEqual(
    SEARCH_MODELS.flatMap((model) => ["download", "verify", "assemble"].map((phase) => `${model} ${phase}`)),
  );
  expect(steps.filter((step) => step.done < 0 || step.done > step.total)).toEqual([]);
});

describe("an answer that is not the file", () => {
  test.each([
    ["a gateway's page", (response) => response.end(PAGE), /HTML page/],
    [
      "a compressed page",
      (response) => response.setHeader("content-type", "text/html").end(gzipSync(PAGE)),
      /HTML page/,
    ],
    ["a dropped connection", sendStart(), /cut short.*resumes at 50 kB/],
    ["a reset connection", sendStart((socket) => socket.resetAndDestroy()), /cut short/],
    ["a short file", (response, content) => response.end(content.subarray(0, CUT_AT)), /cut short/],
    ["an empty file", (response) => response.end(), /cut short/],
    ["a long file", (response, content) => response.end(Buffer.concat([content, content])), /longer/],
    ["other bytes", (response, content) => response.end(content.fill(7, 999, 1999)), /SHA-256/],
    ["a refusal", (response) => response.writeHead(403).end(PAGE), /403.*firewall/],
    ["an absent file", (response) => response.writeHead(404).end(), /404/],
    ["an outage", (response) => response.writeHead(503).end(), /503.*later/],
    ["a loop of redirects", (response) => response.writeHead(302, { location: response.req.url }).end(), /redirect/i],
    ["a stall before the answer", () => {}, /stalled/],
    ["a stall within the file", sendStart(() => {}), /stalled.*resumes/],
  ])("%s installs nothing, is named, and does not spoil the next try", async (name, fault, cause) => {
    const { store, open, hub } = await scene();
    hub.fault = fault;
    const message = await failureOf(open(name.includes("stall") ? { stallMs: 1500 } : {}).install(["search"]));
    expect(message).toMatch(cause);
    expect(message).toContain(`model.safetensors of tiny/distilbert from ${hub.url}`);
    expect(store.list().filter((model) => model.state !== "missing")).toEqual([]);
    hub.fault = undefined;
    expect(await store.install(["search"])).toEqual(SEARCH_MODELS);
  });
});

describe("a second try", () => {
  async function afterCut(fault = sendStart()) {
    const setting = await scene();
    setting.hub.fault = fault;
    await failureOf(setting.store.install(["search"]));
    setting.hub.fault = undefined;
    setting.hub.requests.length = 0;
    return setting;
  }
  const starts = (hub) => hub.requests.filter(({ model }) => model === "distilbert").map(({ start }) => start);

  test("asks only for what is lacking", async () => {
    const { store, hub } = await afterCut();
    await store.install(["search"]);
    expect(starts(hub)).toEqual([CUT_AT]);
  });

  test.each([PAGE, "Access denied"])("keeps what is saved when a gateway answers %j in between", async (page) => {
    const { store, hub } = await afterCut();
    hub.fault = (response) => response.end(page);
    await failureOf(store.install(["search"]));
    hub.fault = undefined;
    await store.install(["search"]);
    expect(starts(hub)).toEqual([CUT_AT, CUT_AT]);
  });

  test("works with a mirror that ignores ranges", async () => {
    const { store, hub } = await afterCut();
    hub.fault = (response, content) => serve(response, content, 0);
    expect(await store.install(["search"])).toEqual(SEARCH_MODELS);
    expect(starts(hub)).toEqual([CUT_AT]);
  });

  test("starts over where the saved part was bad", async () => {
    const { store, hub } = await afterCut((response) => response.end("Access denied"));
    expect(await store.install(["search"])).toEqual(SEARCH_MODELS);
    expect(starts(hub)).toEqual([13, 0]);
  });

  test("resumes after a cancellation, which is no failure of the network", async () => {
    const { store, hub, folder } = await scene();
    const controller = new AbortController();
    hub.fault = sendStart(() => {});
    const installing = store.install(["search"], { signal: controller.signal });
    await vi.waitUntil(() => Object.values(filesIn(folder)).some(({ size }) => size === CUT_AT), 30_000);
    controller.abort();
    await expect(installing).rejects.toBe(controller.signal.reason);
    hub.fault = undefined;
    await store.install(["search"]);
    expect(starts(hub)).toEqual([0, 0, CUT_AT]);
  });
});

describe("the mirror", () => {
  test("is the option, else HF_ENDPOINT, else the hub", async () => {
    await scene();
    expect(new HubConnection({ mirror: "" }).description).toBe("https://huggingface.co");
    vi.stubEnv("HF_ENDPOINT", "http://127.0.0.1:1");
    expect(new HubConnection({}).description).toBe("http://127.0.0.1:1");
    expect(new HubConnection({ mirror: " 127.0.0.1:2 " }).description).toBe("https://127.0.0.1:2");
  });

  test("may have a path and a password, which no message shows", async () => {
    const { open, hub } = await scene();
    const store = open({ mirror: `${hub.url.replace("//", "//ann:s%40cret@")}/api/hub/` });
    hub.fault = (response) => response.writeHead(404).end();
    expect(await failureOf(store.install(["search"]))).not.toMatch(/cret/);
    expect(hub.requests[0].headers).toMatchObject({
      path: "/files/api/hub/tiny/distilbert/resolve/main/tokenizer.json",
      authorization: `Basic ${btoa("ann:s@cret")}`,
    });
  });

  test("that is no URL is refused by name", async () => {
    const { store } = await scene({ mirror: "ftp://ann:secret@127.0.0.1" });
    expect(await failureOf(store.install(["search"]))).toBe("The mirror ftp://127.0.0.1 is not an http or https URL.");
  });

  test("that is down is named, and leaves no folder behind", async () => {
    const server = createServer();
    const { store, folder } = await scene({ mirror: `http://${await listen(server)}` });
    server.close();
    expect(await failureOf(store.install(["search"]))).toMatch(/cannot be reached.*ECONNREFUSED/);
    expect(Object.keys(filesIn(folder))).toEqual(["ossicle-store.json"]);
  });
});

test("the host that refuses is named, where the hub redirects to another", async () => {
  const { store, hub } = await scene();
  const other = await listen(createServer((_, response) => response.writeHead(403).end()));
  hub.fault = (response) => response.writeHead(302, { location: `http://${other}/file?signature=secret` }).end();
  const { message } = await store.install(["search"]).catch((error) => error);
  expect(message).toContain(`from http://${other}, to which ${hub.url} redirects: the answer was HTTP 403`);
  expect(message).not.toContain("secret");
});

describe("a proxy", () => {
  test("is passed by for the hosts that the editor's http.noProxy names", async () => {
    const { open, hub } = await scene();
    const proxy = await mockProxy(hub);
    expect(await open({ proxy: proxy.address, noProxy: "localhost,127.0.0.1" }).install(["search"])).toHaveLength(2);
    expect(proxy.seen).toEqual([]);
  });

  test("in the settings carries the download, with its password, however it is typed", async () => {
    const { open, hub } = await scene();
    const proxy = await mockProxy(hub);
    expect(await open({ proxy: `ann:100%@${proxy.address}` }).install(["search"])).toEqual(SEARCH_MODELS);
    expect(proxy.seen).toHaveLength(4);
    expect(proxy.seen[0].authorization).toBe(`Basic ${btoa("ann:100%")}`);
  });

  test("in HTTP_PROXY carries it, unless NO_PROXY names the mirror", async () => {
    const { store, hub } = await scene();
    const proxy = await mockProxy(hub);
    vi.stubEnv("HTTP_PROXY", `http://${proxy.address}`);
    await store.install(["search"]);
    expect(proxy.seen).toHaveLength(4);
    vi.stubEnv("NO_PROXY", "localhost,127.0.0.1");
    expect(await store.install(["summary"])).toHaveLength(3);
    expect(proxy.seen).toHaveLength(4);
  });

  test.each([
    ["http", 407, /wants a user name and password/],
    ["https", 407, /wants a user name and password/],
    ["https", 403, /proxy refused.*403/],
    ["https", "silence", /stalled/],
  ])("that answers %s with %s is named, without its password", async (scheme, refusal, cause) => {
    const { open, hub } = await scene(refusal === "silence" ? { stallMs: 500 } : {});
    const proxy = await mockProxy(hub, refusal);
    const store = open({ mirror: hub.url.replace("http", scheme), proxy: `http://ann:secret@${proxy.address}` });
    const message = await failureOf(store.install(["search"]));
    expect(message).toMatch(cause);
    expect(message).toContain(proxy.address);
    expect(message).not.toContain("secret");
  });

  test("that never answers does not hold up a cancellation", async () => {
    const { open, hub } = await scene({ stallMs: 600_000 });
    const proxy = await mockProxy(hub, "silence");
    const controller = new AbortController();
    const store = open({ mirror: hub.url.replace("http", "https"), proxy: proxy.address });
    const installing = store.install(["search"], { signal: controller.signal });
    await vi.waitUntil(() => proxy.seen.length > 0, 30_000);
    controller.abort();
    await expect(installing).rejects.toBe(controller.signal.reason);
  });
});
