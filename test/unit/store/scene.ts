import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { readManifest } from "../../../server/src/inference/manifest.js";
import { ModelStore } from "../../../server/src/inference/store/model-store.js";
import { TINY_MANIFEST } from "../../fixtures/tiny-store.js";

export const TINY_SPECS = readManifest(TINY_MANIFEST);
export const SEARCH_MODELS = ["distilbert", "bart-base"];
export const NETWORK_VARIABLES = ["HF_ENDPOINT", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [
  name,
  name.toLowerCase(),
]);

/** An empty store whose mirror is a mock of the hub, with none of this machine's network settings. */
export async function scene(options = {}, tls = undefined) {
  for (const name of NETWORK_VARIABLES) vi.stubEnv(name, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  const hub = await mockHub(tls);
  const folder = join(temporaryFolder(), "the störe");
  const open = (more = {}) =>
    new ModelStore({ folder, manifestFolder: TINY_MANIFEST, mirror: hub.url, ...options, ...more });
  return { hub, folder, open, store: open() };
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ossicle-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Every file under a folder, with its size and time: equal if nothing was written. */
export function filesIn(folder) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const found = paths.sort().map((path) => [path, statSync(join(folder, path))] as const);
  return Object.fromEntries(
    found.filter(([, status]) => status.isFile()).map(([path, { size, mtimeMs }]) => [path, { size, mtimeMs }]),
  );
}

export function flipByte(path) {
  const content = readFileSync(path);
  content[content.length >> 1] ^= 0xff;
  writeFileSync(path, content);
}

/** Serves the tiny checkpoints. Like the hub, it redirects each file to another path, and honours ranges. */
async function mockHub(tls) {
  const hub = {
    url: "",
    requests: [] as { model: string; file: string; start: number; headers }[],
    /** Answers for the checkpoints, in place of the hub. */
    fault: undefined as undefined | ((response, content: Buffer, start: number) => void),
    checkpointRequests: () => hub.requests.filter((request) => request.file === "model.safetensors"),
  };
  const answer = (request, response) => {
    const [, model, file] = /\/tiny\/([\w-]+)\/resolve\/main\/([\w.]+)/.exec(request.url) ?? [];
    if (!request.url.startsWith("/files/")) return response.writeHead(302, { location: `/files${request.url}` }).end();
    const content = readFileSync(join(TINY_MANIFEST, model, "checkpoint", file));
    const start = Number(/bytes=(\d+)-/.exec(request.headers.range)?.[1] ?? 0);
    hub.requests.push({ model, file, start, headers: { ...request.headers, path: request.url } });
    if (hub.fault && file === "model.safetensors") return hub.fault(response, content, start);
    serve(response, content, start);
  };
  hub.url = `${tls ? "https" : "http"}://${await listen(tls ? createSecureServer(tls, answer) : createServer(answer))}`;
  return hub;
}

export function serve(response, content, start) {
  const range = { "content-range": `bytes ${start}-${content.length - 1}/${content.length}` };
  response.writeHead(start > 0 ? 206 : 200, start > 0 ? range : {}).end(content.subarray(start));
}

export const CUT_AT = 50_000;

/** A fault: promises the whole file, sends its start, and then does `then` to the connection. */
export function sendStart(then = (socket) => socket.end()) {
  return (response, content) => {
    response.writeHead(200, { "content-length": content.length });
    response.write(content.subarray(0, CUT_AT), () => then(response.socket));
  };
}

/** Passes requests and tunnels on to the mock hub, and to nowhere else. With `refusal`, answers with that status. */
export async function mockProxy(hub, refusal = undefined) {
  const { hostname, port } = new URL(hub.url);
  const seen = [] as { target: string; authorization?: string }[];
  const server = createServer(async (request, response) => {
    seen.push({ target: request.url, authorization: request.headers["proxy-authorization"] });
    if (refusal) return response.writeHead(refusal).end();
    const answer = await fetch(hub.url + new URL(request.url).pathname);
    response.end(Buffer.from(await answer.arrayBuffer()));
  });
  server.on("connect", (request, socket) => {
    seen.push({ target: request.url, authorization: request.headers["proxy-authorization"] });
    if (refusal === "silence") return;
    if (refusal) return void socket.end(`HTTP/1.1 ${refusal} No\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(port), hostname).on("error", () => {})).pipe(socket);
  });
  return { address: await listen(server), seen };
}

export async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return `127.0.0.1:${server.address().port}`;
}
