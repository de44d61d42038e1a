import { execFileSync } from "node:child_process";
import { copyFileSync, createReadStream, existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join, resolve } from "node:path";
import { gpuUnsupportedReason, WHEELS } from "../../server/src/inference/gpu/wheels.js";

export const ROOT = join(import.meta.dirname, "../..");
const TOOLS = resolve(process.env.OSSICLE_GPU_TOOLS ?? join(ROOT, ".cache/gpu-tools"));
const CUDA = join(TOOLS, "cuda/targets/x86_64-linux");

/** Whether the suite can run. Where it cannot, that is said loudly, and with CI set it is a failure. */
export function hasTools() {
  const isFetched = existsSync(CUDA) && WHEELS.every(({ file }) => existsSync(join(TOOLS, "wheels", file.name)));
  const obstacle = gpuUnsupportedReason() ?? (isFetched ? undefined : "Run test/gpu/install-tools.sh first.");
  if (obstacle && process.env.CI) throw new Error(obstacle);
  if (obstacle) process.stderr.write(`\nTHE GPU TESTS DID NOT RUN. ${obstacle}\n\n`);
  return !obstacle;
}

/** The variables for a machine with NVIDIA's stub driver, and for one with the stand-in of idle-cuda.c. */
export function buildDrivers(folder) {
  mkdirSync(folder);
  copyFileSync(join(CUDA, "lib/stubs/libcuda.so"), join(folder, "libcuda.so.1"));
  const standIn = (name, flags) => {
    const source = join(import.meta.dirname, "idle-cuda.c");
    execFileSync("cc", ["-shared", "-fPIC", `-I${CUDA}/include`, ...flags, "-o", join(folder, name), source]);
    return { LD_LIBRARY_PATH: folder, LD_PRELOAD: join(folder, name) };
  };
  return {
    stub: { LD_LIBRARY_PATH: folder },
    // The provider opens cuDNN by name, so the stand-in answers for it only where it carries that name.
    idle: standIn("idle.so", ["-Wl,-soname,libcudnn.so.9"]),
    idleWithRealCudnn: standIn("idle-nameless.so", []),
  };
}

/** A package index on loopback that has the pinned wheels, and the variables that send pip there and nowhere else. */
export async function serveWheels() {
  const server = createServer(({ url }, response) => {
    if (url.endsWith(".whl")) return createReadStream(join(TOOLS, "wheels", basename(url))).pipe(response);
    const links = WHEELS.map(({ file }) => `<a href="/${file.name}">${file.name}</a>`);
    response.setHeader("content-type", "text/html").end(`<!DOCTYPE html>${links.join("")}`);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const variables = {
    PIP_INDEX_URL: `http://127.0.0.1:${server.address().port}/`,
    PIP_CONFIG_FILE: "/dev/null",
    PIP_EXTRA_INDEX_URL: "",
    PIP_FIND_LINKS: "",
    no_proxy: "127.0.0.1",
  };
  return { variables, close: () => server.close() };
}
