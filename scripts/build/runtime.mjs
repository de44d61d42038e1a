import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Copies ONNX Runtime for one target into `dist/node_modules`, where the inference process finds it. It is not a
 * dependency of the package, because its install script downloads the CUDA provider. A target that has no runtime gets
 * none, and spelling alone works there.
 */
export function copyRuntime(target, dist) {
  const modules = join(dist, "node_modules");
  const stampPath = join(modules, "runtime.txt");
  const stamp = `onnxruntime-node ${readPackage("onnxruntime-node").version} ${target}\n`;
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === stamp) return;

  rmSync(modules, { recursive: true, force: true });
  if (!RUNTIME_TARGETS.includes(target)) return;
  copyPackage("onnxruntime-node", ["dist", join("bin", "napi-v6", ...target.split("-"))], modules);
  copyPackage("onnxruntime-common", ["dist"], modules);
  writeFileSync(stampPath, stamp);
}

/** The platforms for which onnxruntime-node has binaries, by VS Code's names. */
export const RUNTIME_TARGETS = ["linux-x64", "linux-arm64", "win32-x64", "win32-arm64", "darwin-arm64"];
export const HOST_TARGET = `${process.platform}-${process.arch}`;

const INSTALLED = join(import.meta.dirname, "..", "..", "node_modules");

/**
 * Type declarations, source maps, the GPU providers that the install script fetches where it is allowed to run, and a
 * second copy of the macOS library: the binding loads `libonnxruntime.1.dylib`.
 */
const LEFT_OUT = /(\.d\.ts|\.map|providers_(cuda|tensorrt)\.so|\.\d+\.\d+\.\d+\.dylib)$/;

function copyPackage(name, folders, modules) {
  for (const folder of folders) {
    const filter = (path) => !LEFT_OUT.test(path);
    cpSync(join(INSTALLED, name, folder), join(modules, name, folder), { recursive: true, filter });
  }
  // Without its scripts and dependencies, so that no package manager acts on the copy.
  const { version, license, type, main, exports } = readPackage(name);
  const manifest = { name, version, license, type, main, exports };
  writeFileSync(join(modules, name, "package.json"), JSON.stringify(manifest, null, 2));
}

function readPackage(name) {
  return JSON.parse(readFileSync(join(INSTALLED, name, "package.json"), "utf8"));
}
