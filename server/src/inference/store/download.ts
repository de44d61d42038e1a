import { open, rm, truncate } from "node:fs/promises";
import { STATUS_CODES } from "node:http";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { UserError } from "../../user-error.js";
import type { ModelSpec } from "../manifest.js";
import { formatBytes } from "./format-bytes.js";
import { HubConnection, type NetworkOptions } from "./hub-connection.js";
import { fileStatus, matchesPin } from "./integrity.js";
import type { NamedFile } from "./layout.js";
import { beginPhase, type Supervision } from "./progress.js";

export type { NetworkOptions };

/** Fetches a file of a model's repository to `path`, going on from whatever is there, and checks its hash. */
export async function downloadFile(
  spec: ModelSpec,
  file: NamedFile,
  path: string,
  options: Supervision & { network?: NetworkOptions },
): Promise<void> {
  const hub = new HubConnection(options.network ?? {});
  const failure = (cause: string): UserError =>
    new UserError(`Could not download ${file.name} of ${spec.repository} from ${hub.description}: ${cause}`);
  const savedBytes = (): number => fileStatus(path)?.size ?? 0;
  try {
    for (;;) {
      const offset = savedBytes();
      if (offset < file.bytes) {
        const report = beginPhase(options, spec.name, "download", file.bytes);
        await transfer(hub, spec, file, path, offset, report, options.signal);
      }
      const onBytes = beginPhase(options, spec.name, "verify", file.bytes);
      if (await matchesPin(path, file, { signal: options.signal, onBytes })) return;
      await rm(path, { force: true });
      // What an earlier try left may have been the bad part, so a resumed download gets one more, from the start.
      if (offset === 0) throw new BadAnswer(`its SHA-256 hash is wrong. ${ALTERED}`);
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    if (savedBytes() === 0) await rm(path, { force: true });
    const cause = error instanceof BadAnswer ? error.message : hub.explain(error);
    if (cause === undefined) throw error;
    const saved = `${formatBytes(savedBytes())} of ${formatBytes(file.bytes)}`;
    throw failure(savedBytes() > 0 ? `${cause} Installing again resumes at ${saved}.` : cause);
  } finally {
    await hub.close();
  }
}

/** The server answered, but not with the file. */
class BadAnswer extends Error {}

const ALTERED = "The mirror has another file under that name, or something on the way altered it.";

async function transfer(
  hub: HubConnection,
  spec: ModelSpec,
  file: NamedFile,
  path: string,
  offset: number,
  report: (done: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const response = await hub.get(`${spec.repository}/resolve/${spec.revision}/${file.name}`, offset, signal);
  // A body that is refused unread is destroyed with the connection, which raises an error on it.
  response.body.on("error", () => {});
  if (response.statusCode === 416 && offset > 0) return;
  const start = startOfBody(response, offset, file.bytes);
  let position = start;
  // On Windows a handle that appends may not cut its file, so that is done by the path.
  const handle = await open(path, "a");
  try {
    for await (const chunk of received(response.body)) {
      if (position === start) {
        // Nothing is written before this check, so a gateway's page never spoils the part that is saved.
        if (response.statusCode === 200 && isWebPage(chunk)) throw new BadAnswer(WEB_PAGE);
        await truncate(path, start);
      }
      position += chunk.length;
      if (position > file.bytes) {
        await truncate(path, 0);
        throw new BadAnswer(`it is longer than the ${file.bytes} bytes expected. ${ALTERED}`);
      }
      await handle.appendFile(chunk);
      report(position);
    }
  } finally {
    await handle.close();
  }
  if (position < file.bytes) throw new BadAnswer(`the file was cut short, at ${position} of ${file.bytes} bytes.`);
}

/** A stream that fails skips what it has buffered, although those bytes came whole and need not come again. */
async function* received(body: Readable): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch (error) {
    for (let rest; (rest = body.read());) yield rest;
    throw error;
  }
}

/** Where in the file the body starts. A server may ignore the range that was asked for, and send the whole. */
function startOfBody({ statusCode, headers }: Dispatcher.ResponseData, offset: number, bytes: number): number {
  if (statusCode === 200) {
    const length = Number(headers["content-length"]);
    if (length !== bytes && String(headers["content-type"]).includes("html")) throw new BadAnswer(WEB_PAGE);
    // Starting over with less than is saved would only lose what is saved.
    if (length <= offset) throw new BadAnswer(`the file was cut short, at ${length} of ${bytes} bytes.`);
    return 0;
  }
  if (statusCode !== 206) {
    const advice = STATUS_ADVICE[statusCode] ?? (statusCode >= 500 ? " Try again later." : "");
    throw new BadAnswer(`the answer was HTTP ${statusCode} (${STATUS_CODES[statusCode] ?? "unknown"}).${advice}`);
  }
  const start = Number(/^bytes (\d+)-/.exec(String(headers["content-range"]))?.[1]);
  if (start <= offset) return start;
  throw new BadAnswer("the server sent another part of the file than the one asked for.");
}

const STATUS_ADVICE: Record<number, string> = {
  401: " The server wants a user name and password, which go in the mirror's URL.",
  403: " A firewall or proxy may be blocking it: use a mirror, or `ossicle models install --from DIR`.",
  404: " The server does not have this revision of the model.",
  407: " The proxy wants a user name and password, which go in its URL.",
  429: " Try again later.",
};

const WEB_PAGE =
  "the answer was an HTML page, not the file. A gateway or proxy is in the way: sign in to the network in a browser, " +
  "or use a mirror or `ossicle models install --from DIR`.";

/** Some gateways label their pages carelessly. Neither JSON nor safetensors can start with a tag. */
function isWebPage(start: Buffer): boolean {
  return /^\s*<[!?a-z][^\0]{6}/i.test(start.toString("utf8", 0, 1024));
}
