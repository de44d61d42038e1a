import { join } from "node:path";
import { entryName, type NamedFile } from "../store/layout.js";
import pinnedWheels from "./pinned-wheels.json" with { type: "json" };

/** Why CUDA cannot be set up on this machine, as a sentence. Undefined where it can. */
export function gpuUnsupportedReason(
  platform: string = process.platform,
  arch: string = process.arch,
): string | undefined {
  if (platform === "linux" && arch === "x64") return undefined;
  const other = {
    win32: " Choose the device dml to use DirectML.",
    darwin: " Choose the device coreml to use Core ML.",
  };
  return `CUDA can be set up on Linux x64 alone, and this is ${platform} ${arch}.${other[platform as keyof typeof other] ?? ""}`;
}

export function gpuDownloadBytes(): number {
  return WHEELS.reduce((sum, wheel) => sum + wheel.file.bytes, 0);
}

/** Where the wheels' libraries lie, side by side. */
export function gpuFolder(storeFolder: string, wheels: Wheel[] = WHEELS): string {
  const hashes = wheels.flatMap((wheel) => wheel.libraries.map((library) => library.sha256));
  return join(storeFolder, entryName("gpu", "cuda", hashes));
}

export interface Wheel {
  project: string;
  version: string;
  file: NamedFile;
  /** What is taken out of the wheel: `member` is the path inside it. */
  libraries: (NamedFile & { member: string })[];
}

/** What makes pip choose these very files, whichever Python it runs on. None of their Python is used. */
export const PIP_SELECTION = [
  "--no-deps",
  "--only-binary=:all:",
  "--implementation=cp",
  "--python-version=3.12",
  "--platform=manylinux_2_28_x86_64",
  "--platform=manylinux_2_27_x86_64",
  "--platform=manylinux2014_x86_64",
];

/**
 * Microsoft's wheel, and NVIDIA's for the libraries that its provider loads. Those are of CUDA 13.0, which the provider
 * was built with, so that every driver of CUDA 13 serves. It loads without cuDNN, but then refuses to run attention.
 */
export const WHEELS: Wheel[] = pinnedWheels;
