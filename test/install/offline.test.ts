import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { CLI, expectEveryFeature, machine } from "../cli/ossicle.js";

const IN_NAMESPACE = ["unshare", "--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])];
const canRun =
  spawnSync(IN_NAMESPACE[0], [...IN_NAMESPACE.slice(1), "strace", "-qq", "-e", "trace=none", "true"]).status === 0;
if (!canRun) {
  const message = "THE OFFLINE TESTS CANNOT RUN: they need Linux, strace, and unshare with the right to use it.";
  if (process.env.CI) throw new Error(message);
  console.warn(message);
}

/** A machine on which every process of ours is traced. The attempts are those of all of its commands so far. */
function tracedMachine(prefix: string[]) {
  const log = machine();
  const calls = "trace=execve,socket,connect";
  const strace = ["strace", "-f", "-qq", "--seccomp-bpf", "-e", calls, "-s", "200", "-A", "-o", log.path("trace")];
  const trace = () => log.read("trace");
  return {
    ...machine({}, [...prefix, ...strace, process.execPath, CLI]),
    trace,
    // A name's look-up opens such a socket too, so it counts as an attempt.
    attempts: () => trace().match(/^.*(AF_INET|AF_PACKET|connect\().*$/gm) ?? [],
  };
}

test.runIf(canRun)(
  "with no route, models install from a folder, all features work, and nothing connects",
  async () => {
    const routes = execFileSync(IN_NAMESPACE[0], [...IN_NAMESPACE.slice(1), "cat", "/proc/net/route"], {
      encoding: "utf8",
    });
    expect(routes.trim().split("\n").slice(1)).toEqual([]);

    const isolated = tracedMachine(IN_NAMESPACE);
    await isolated.install();
    await expectEveryFeature(isolated);
    expect(await isolated.run(["check", "--context", "-"], "Give asprin.")).toMatchObject({ status: 1 });
    expect(await isolated.run(["doctor"])).toMatchObject({ status: 0 });
    expect(isolated.trace()).toMatch(/execve\(.*inference\.js/);
    expect(isolated.attempts()).toEqual([]);
  },
  180_000,
);

test.runIf(canRun)("the trace does show a download that was asked for", async () => {
  const mirror = createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
  onTestFinished(() => void mirror.close());
  await once(mirror, "listening");
  const { port } = mirror.address();
  const connected = tracedMachine([]);
  await connected.run(["models", "install", "--mirror", `http://127.0.0.1:${port}`]);
  expect(connected.attempts().join("\n")).toContain(`htons(${port})`);
});
