import { execFile } from "node:child_process";
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "selfsigned";
import { expect, onTestFinished, test, vi } from "vitest";
import { TINY_MANIFEST } from "../../fixtures/tiny-store.js";
import { CUT_AT, filesIn, mockProxy, scene, SEARCH_MODELS, sendStart, serve, temporaryFolder } from "./scene.js";

const CLI = join(import.meta.dirname, "../../../dist/cli.js");

/** Runs `ossicle models install search` in a process of its own. */
function install({ folder, hub }, variables = {}, wrapper = []) {
  const env = {
    ...process.env,
    OSSICLE_MODELS: folder,
    OSSICLE_MANIFEST: TINY_MANIFEST,
    HF_ENDPOINT: hub.url,
    ...variables,
  };
  const [program, ...parameters] = [...wrapper, process.execPath, CLI, "models", "install", "search"];
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(program, parameters, { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, ended };
}

test("of two processes that install at once, one downloads and the other waits for it", async () => {
  const setting = await scene();
  const { hub, store } = setting;
  let answer;
  hub.fault = (...parameters) => (answer = () => serve(...parameters));
  const first = install(setting);
  await vi.waitUntil(() => answer, 30_000);
  hub.fault = undefined;
  const phases = [];
  const onProgress = ({ phase }) => phases.push(phase) === 1 && answer();
  expect(await store.install(["search"], { onProgress })).toEqual([]);
  expect(phases).toEqual(["wait"]);
  expect(await first.ended).toMatchObject({ code: 0 });
  expect(hub.checkpointRequests().map((request) => request.model)).toEqual(SEARCH_MODELS);
});

test("the lock of a killed install is taken over, and its download resumed", async () => {
  const setting = await scene();
  const { hub, store, folder } = setting;
  hub.fault = sendStart(() => {});
  const killed = install(setting);
  await vi.waitUntil(() => Object.values(filesIn(folder)).some(({ size }) => size === CUT_AT), 30_000);
  killed.child.kill("SIGKILL");
  await killed.ended;
  hub.fault = undefined;
  expect(store.isInstalled("search")).toBe(false);
  expect(await store.install(["search"])).toEqual(SEARCH_MODELS);
  expect(hub.checkpointRequests().map((request) => request.start)).toEqual([0, CUT_AT, 0]);
});

test("an install whose lock was taken from it stops, and leaves the new holder's files alone", async () => {
  const { hub, store, folder } = await scene();
  hub.fault = sendStart(() => {});
  const installing = store.install(["search"]);
  await vi.waitUntil(() => hub.checkpointRequests().length > 0, 30_000);
  const partial = readdirSync(folder).find((entry) => entry.endsWith(".partial"));
  writeFileSync(join(folder, partial, "weights.bin"), "theirs");
  utimesSync(join(folder, "ossicle-store.lock"), 1e9, 1e9);
  await expect(installing).rejects.toThrow("Another process took over");
  expect(readFileSync(join(folder, partial, "weights.bin"), "utf8")).toBe("theirs");
});

test("a private certificate authority is named until NODE_EXTRA_CA_CERTS holds it, behind HTTPS_PROXY too", async () => {
  const signing = { keyType: "ec", algorithm: "sha256" } as const;
  const authority = await generate([{ name: "commonName", value: "Hospital CA" }], {
    ...signing,
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const server = await generate([{ name: "commonName", value: "Mirror" }], {
    ...signing,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  const setting = await scene({}, { key: server.private, cert: server.cert });
  await expect(setting.store.install(["search"])).rejects.toThrow(/certificate is not trusted.*NODE_EXTRA_CA_CERTS/);

  const NODE_EXTRA_CA_CERTS = join(temporaryFolder(), "authority.pem");
  writeFileSync(NODE_EXTRA_CA_CERTS, authority.cert);
  const proxy = await mockProxy(setting.hub);
  const { ended } = install(setting, { NODE_EXTRA_CA_CERTS, HTTPS_PROXY: `http://${proxy.address}` });
  expect(await ended).toMatchObject({ code: 0 });
  expect(proxy.seen[0].target).toBe(new URL(setting.hub.url).host);
  expect(setting.store.isInstalled("search")).toBe(true);
});

test.skipIf(process.platform === "win32")(
  "a limit on the size of files gets a message, and leaves nothing",
  async () => {
    const setting = await scene();
    const { ended } = install(setting, {}, ["sh", "-c", 'ulimit -f 64; exec "$@"', "sh"]);
    expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining("not enough disk space") });
    expect(Object.keys(filesIn(setting.folder))).toEqual(["ossicle-store.json"]);
  },
);
