import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { ZipFile } from "yazl";
import { installGpu, installWheels, removeGpu } from "../../../server/src/inference/gpu/install.js";
import { cudaRuntime } from "../../../server/src/inference/gpu/runtime.js";
import { gpuFolder, gpuUnsupportedReason, WHEELS } from "../../../server/src/inference/gpu/wheels.js";
import { filesIn, flipByte, scene, temporaryFolder } from "./scene.js";

const pin = (name, content) => ({
  name,
  bytes: content.length,
  sha256: createHash("sha256").update(content).digest("hex"),
});

/** Two small wheels, shaped like the real ones. */
async function wheelScene() {
  const from = temporaryFolder();
  const wheels = [];
  for (const project of ["provider", "blas"]) {
    const library = Buffer.from(project.repeat(1000));
    const archive = new ZipFile();
    archive.addBuffer(library, `${project}/lib/lib${project}.so.1.0`);
    archive.addBuffer(Buffer.from("print()"), `${project}/__init__.py`);
    archive.addBuffer(Buffer.from("The terms."), `${project}/License.txt`);
    archive.end();
    const content = await buffer(archive.outputStream);
    const file = pin(`${project}-1.0.whl`, content);
    writeFileSync(join(from, file.name), content);
    const libraries = [{ ...pin(`lib${project}.so.1`, library), member: `${project}/lib/lib${project}.so.1.0` }];
    wheels.push({ project, version: "1.0", file, libraries });
  }
  const setting = await scene();
  const install = (options = {}) => installWheels(setting.folder, wheels, options);
  return { ...setting, from, wheels, install, libraries: gpuFolder(setting.folder, wheels) };
}

test("the pinned provider is of the same version as the binding", () => {
  const binding = join(import.meta.dirname, "../../../node_modules/onnxruntime-node/package.json");
  expect(WHEELS.find((wheel) => wheel.project === "onnxruntime-gpu").version).toBe(
    JSON.parse(readFileSync(binding, "utf8")).version,
  );
});

test("other platforms are told what they can use instead", () => {
  expect(gpuUnsupportedReason("linux", "x64")).toBeUndefined();
  expect(gpuUnsupportedReason("linux", "arm64")).toMatch(/Linux x64 alone, and this is linux arm64\.$/);
  expect(gpuUnsupportedReason("win32", "x64")).toContain("dml");
  expect(gpuUnsupportedReason("darwin", "arm64")).toContain("coreml");
});

test("a build with no runtime is refused before anything is fetched", async () => {
  const { folder } = await scene();
  const refusal = gpuUnsupportedReason() ?? "has no ONNX Runtime";
  await expect(installGpu(folder, temporaryFolder(), { from: temporaryFolder() })).rejects.toThrow(refusal);
  expect(existsSync(folder)).toBe(false);
});

test("the libraries and their licences go into the store, once, and lead the library path", async () => {
  const { install, from, folder, wheels, libraries } = await wheelScene();
  expect(await install({ from })).toBe(true);
  const before = filesIn(libraries);
  const kept = Object.keys(before).filter((name) => !name.endsWith(".stamp"));
  expect(kept).toEqual(["blas.licence.txt", "libblas.so.1", "libprovider.so.1", "provider.licence.txt"]);
  expect(await install({ from })).toBe(false);
  expect(filesIn(libraries)).toEqual(before);
  vi.stubEnv("LD_LIBRARY_PATH", "");
  expect(await cudaRuntime(folder, wheels)).toEqual({ environment: { LD_LIBRARY_PATH: libraries } });
});

test("a wheel that is missing or altered is named, and CUDA stays unset", async () => {
  const { install, from, folder, wheels } = await wheelScene();
  flipByte(join(from, "blas-1.0.whl"));
  await expect(install({ from })).rejects.toThrow("blas-1.0.whl has the wrong SHA-256");
  rmSync(join(from, "blas-1.0.whl"));
  await expect(install({ from })).rejects.toThrow(/lacks blas-1\.0\.whl.*pip download .* blas==1\.0$/);
  expect(await cudaRuntime(folder, wheels)).toHaveProperty("reason");
});

test("a damaged library is never loaded, and its wheel alone mends it", async () => {
  const { install, from, folder, wheels, libraries } = await wheelScene();
  await install({ from });
  flipByte(join(libraries, "libblas.so.1"));
  expect(await cudaRuntime(folder, wheels)).toEqual({ reason: expect.stringContaining("libblas.so.1 is damaged") });
  rmSync(join(from, "provider-1.0.whl"));
  expect(await install({ from })).toBe(true);
  expect(await cudaRuntime(folder, wheels)).toHaveProperty("environment");
});

test("CUDA and the models are removed apart", async () => {
  const { install, from, folder, store, libraries } = await wheelScene();
  await install({ from });
  await store.remove(["search", "summary"]);
  expect(existsSync(libraries)).toBe(true);
  await store.install(["search"]);
  expect([await removeGpu(folder), await removeGpu(folder)]).toEqual([true, false]);
  expect([existsSync(libraries), store.isInstalled("search")]).toEqual([false, true]);
});

// CUDA is set up on Linux alone, and these stand-ins for pip are shell scripts.
describe.skipIf(process.platform === "win32")("pip", () => {
  function pipThat(script) {
    const bin = join(temporaryFolder(), "bin");
    mkdirSync(bin);
    const prelude = `#!/bin/sh\nPATH='${process.env.PATH}'\n[ "$1" = --version ] && exit\n`;
    if (script) writeFileSync(join(bin, "pip3"), prelude + script, { mode: 0o755 });
    vi.stubEnv("PATH", bin);
  }

  test("is given each wheel's hash and the proxy, and its downloads are deleted", async () => {
    const { install, from, folder, wheels } = await wheelScene();
    const log = join(temporaryFolder(), "log");
    pipThat(`echo "$PIP_PROXY $(cat requirements.txt)" >> '${log}'; cp '${from}'/*.whl .`);
    expect(await install({ proxy: "http://127.0.0.1:1" })).toBe(true);
    const asked = wheels.map(
      ({ project, file }) => `http://127.0.0.1:1 ${project}==1.0 --hash=sha256:${file.sha256}\n`,
    );
    expect(readFileSync(log, "utf8")).toBe(asked.join(""));
    expect(Object.keys(filesIn(folder)).join()).not.toMatch(/whl|requirements/);
  });

  test("that fails is quoted, and the next try goes on with the wheel that failed", async () => {
    const { install, from } = await wheelScene();
    pipThat(
      `grep -q blas requirements.txt && { echo 'ERROR: No matching distribution' >&2; exit 1; }; cp '${from}'/*.whl .`,
    );
    await expect(install()).rejects.toThrow(/could not download blas 1\.0.*\nERROR: No matching distribution/);
    rmSync(join(from, "provider-1.0.whl"));
    expect(await install({ from })).toBe(true);
  });

  test("that is absent is named, with the way around it", async () => {
    const { install } = await wheelScene();
    pipThat(undefined);
    await expect(install()).rejects.toThrow(/needs pip.*--from DIR/);
  });

  test("is ended by a cancellation", async () => {
    const { install, folder } = await wheelScene();
    const pidFile = join(temporaryFolder(), "pid");
    pipThat(`echo $$ > '${pidFile}'; exec sleep 600`);
    const controller = new AbortController();
    const installing = install({ signal: controller.signal });
    const pid = await vi.waitUntil(() => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")), 30_000);
    controller.abort();
    await expect(installing).rejects.toBe(controller.signal.reason);
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 30_000);
    expect(Object.keys(filesIn(folder))).toEqual(["ossicle-store.json"]);
  });
});
