import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { explainDeviceFailure } from "../../../server/src/inference/device-failure.js";
import { startOnDevice } from "../../../server/src/inference/device.js";
import { runtimeRemedy } from "../../../server/src/inference/runtime-remedy.js";
import { Inference } from "../../../server/src/inference/inference.js";
import { installTinyStore } from "../../fixtures/tiny-store.js";
import { temporaryFolder } from "./scene.js";

const root = join(import.meta.dirname, "../../..");

/** Starts on `device` where only the providers in `working` load. */
async function choose(device, working) {
  const tried = [];
  const status = await startOnDevice(device, { storeFolder: temporaryFolder() }, async ({ provider }) => {
    tried.push(provider);
    if (!working.includes(provider)) throw new Error(`no ${provider} here`);
  });
  return { tried, ...status };
}

test("where CUDA is not set up, no process is started for it", async () => {
  const reason = expect.stringMatching(/^CUDA cannot be used\. .*(ossicle gpu install|Linux x64 alone)/);
  expect(await choose("auto", ["cpu"])).toEqual({ tried: ["cpu"], device: "cpu", fellBack: false, reason });
  expect(await choose("cuda", ["cpu"])).toEqual({ tried: ["cpu"], device: "cpu", fellBack: true, reason });
});

test.each(["dml", "coreml", "webgpu"])("%s is used where it loads, and else the CPU", async (device) => {
  expect(await choose(device, [device])).toMatchObject({ tried: [device], device, fellBack: false });
  const reason = expect.stringContaining(`No ${device} here.`);
  expect(await choose(device, ["cpu"])).toEqual({ tried: [device, "cpu"], device: "cpu", fellBack: true, reason });
});

test("where the CPU fails too, its failure is the one that is reported", async () => {
  await expect(choose("webgpu", [])).rejects.toThrow("no cpu here");
});

test("a provider that this platform's binding lacks leaves the models running on the CPU", async () => {
  const device = process.platform === "win32" ? "coreml" : "dml";
  const { store, dispose } = await installTinyStore(["search"]);
  const inference = new Inference({ store, root, device, threads: 1 });
  onTestFinished(() => (inference.dispose(), dispose()));
  await inference.warm("search");
  const reason = expect.stringContaining(`ONNX Runtime has no ${device} provider on ${process.platform}`);
  expect(inference.device()).toEqual({ device: "cpu", fellBack: true, reason });
});

const UNLOADED = "OrtSessionOptionsAppendExecutionProvider_Cuda: Failed to load shared library";
const loading = (error) =>
  `\x1b[1;31m[E:onnxruntime] FAIL : Failed to load library /a b/cuda.so with error: ${error}\x1b[m\n`;
const absent = (name) => loading(`${name}: cannot open shared object file: No such file or directory`);
const cuda = (failure) =>
  `cuda_call.cc:154 std::conditional_t<THRW, void> CUDA failure ${failure} ; GPU=-1 ; hostname=ward-7 ; line=352`;

test.each([
  [UNLOADED, absent("libcuda.so.1"), "No NVIDIA driver is installed: libcuda.so.1 is missing."],
  [UNLOADED, absent("libcublasLt.so.13"), "The library libcublasLt.so.13 is missing."],
  [UNLOADED, loading("version `GLIBC_2.28' not found"), "A library did not load: version `GLIBC_2.28' not found."],
  [cuda("100: no CUDA-capable device is detected"), "", "No CUDA-capable device is detected (CUDA failure 100)."],
  [
    cuda("35: driver is too old"),
    "",
    "Driver is too old (CUDA failure 35). CUDA 13 needs NVIDIA's driver 580 or later.",
  ],
  [
    "Failed to get a WebGPU adapter",
    "Couldn't load Vulkan: libvulkan.so.1: cannot open shared object file",
    "No GPU was found that supports it: Vulkan's libvulkan.so.1 is missing.",
  ],
  [
    "The model process stopped (SIGSEGV). Your text is unchanged. Try again.",
    "",
    "It crashed the model process (SIGSEGV).",
  ],
])("the cause of a failure is named, wherever it was printed (%#)", (message, cause, expected) => {
  expect(explainDeviceFailure("cuda", new Error(message, { cause }))).toBe(expected);
});

test.each([
  ["win32", "arm64", "10.0.22631", /Visual C\+\+ Redistributable.*vc_redist\.arm64\.exe/],
  ["darwin", "arm64", "22.6.0", /needs macOS 14/],
  ["darwin", "arm64", "23.0.0", /install Ossicle again/],
  ["linux", "x64", "6.1.0", /glibc 2\.28/],
])("a runtime that does not start on %s %s %s has its remedy", (platform, arch, kernel, remedy) => {
  expect(runtimeRemedy(platform, arch, kernel)).toMatch(remedy);
});
