import { existsSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "../../disk/make-folder.js";
import { renamePatiently } from "../../disk/replace-file.js";
import { UserError } from "../../user-error.js";
import { deleteFolder, isOutOfSpace, requireSpace, sealFile } from "../store/disk.js";
import { examineFile, fileStatus, isIntact, matchesPin } from "../store/integrity.js";
import { PARTIAL_SUFFIX, readIndex } from "../store/layout.js";
import { changeStore, hasLostLock } from "../store/lock.js";
import { beginPhase, type Supervision } from "../store/progress.js";
import { removeParts } from "../store/removal.js";
import { requireFolder } from "../store/sources.js";
import { downloadWheel } from "./pip.js";
import { unpackWheel } from "./unpacking.js";
import { gpuFolder, gpuUnsupportedReason, PIP_SELECTION, WHEELS, type Wheel } from "./wheels.js";

export interface GpuInstallOptions extends Supervision {
  /** A folder that holds the wheels. With it, pip is not run. */
  from?: string;
  /** Given to pip, in place of its own setting. */
  proxy?: string;
}

/** Puts the CUDA provider and its libraries into the store. Resolves to false where all was in place. */
export async function installGpu(storeFolder: string, root: string, options: GpuInstallOptions = {}): Promise<boolean> {
  const obstacle = gpuUnsupportedReason();
  if (obstacle) throw new UserError(obstacle);
  if (!existsSync(join(root, "dist", "node_modules", "onnxruntime-node"))) {
    throw new UserError(
      "This build of Ossicle has no ONNX Runtime, so it cannot use CUDA. Install the Linux x64 build.",
    );
  }
  return installWheels(storeFolder, WHEELS, options);
}

/** Resolves to false where there was nothing to remove. */
export async function removeGpu(storeFolder: string): Promise<boolean> {
  return (await removeParts(storeFolder, ["gpu"])).length > 0;
}

export async function installWheels(
  storeFolder: string,
  wheels: Wheel[],
  options: GpuInstallOptions,
): Promise<boolean> {
  readIndex(storeFolder);
  const folder = gpuFolder(storeFolder, wheels);
  const partial = folder + PARTIAL_SUFFIX;
  for (const library of wheels.flatMap((wheel) => wheel.libraries)) {
    await examineFile(join(folder, library.name), library, { signal: options.signal });
  }
  if ((await wheelsWanting(folder, wheels)).length === 0) return false;

  return changeStore(storeFolder, options, async (supervision) => {
    // Another window may have done the work while this one waited.
    if ((await wheelsWanting(folder, wheels)).length === 0) return false;
    // A damaged set is of no use, so it becomes an unfinished one, and only its bad wheels are fetched again.
    if (existsSync(folder)) await deleteFolder(partial).then(() => renamePatiently(folder, partial));
    const wanting = await wheelsWanting(partial, wheels);
    if (options.from !== undefined) requireWheels(options.from, wanting);
    await requireSpace(storeFolder, peakBytes(wanting, options));
    makeFolder(partial);
    try {
      for (const wheel of wanting) await installWheel(wheel, partial, { ...options, ...supervision });
      await deleteFolder(join(partial, DOWNLOADS));
      await renamePatiently(partial, folder);
      return true;
    } catch (error) {
      if (hasLostLock(supervision)) throw error;
      // Finished libraries are kept for the next try, but not at the price of leaving the user's disk full.
      await deleteFolder(isOutOfSpace(error) ? partial : join(partial, DOWNLOADS));
      await rmdir(partial).catch(() => {});
      throw error;
    }
  });
}

const DOWNLOADS = "downloads";

async function wheelsWanting(folder: string, wheels: Wheel[]): Promise<Wheel[]> {
  const wanting = new Set<Wheel>();
  for (const wheel of wheels) {
    for (const library of wheel.libraries)
      if (!(await isIntact(join(folder, library.name), library))) wanting.add(wheel);
  }
  return [...wanting];
}

/** One wheel lies on the disk at a time. */
function peakBytes(wheels: Wheel[], { from }: GpuInstallOptions): number {
  const libraries = wheels.flatMap((wheel) => wheel.libraries).reduce((sum, library) => sum + library.bytes, 0);
  return libraries + (from === undefined ? Math.max(0, ...wheels.map((wheel) => wheel.file.bytes)) : 0);
}

function requireWheels(from: string, wheels: Wheel[]): void {
  requireFolder(from);
  const missing = wheels.filter((wheel) => !fileStatus(join(from, wheel.file.name)));
  if (missing.length === 0) return;
  const command = ["pip download", ...PIP_SELECTION, ...missing.map((wheel) => `${wheel.project}==${wheel.version}`)];
  throw new UserError(
    `${from} lacks ${missing.map((wheel) => wheel.file.name).join(", ")}. On a machine with a network, run: ` +
      command.join(" "),
  );
}

async function installWheel(wheel: Wheel, partial: string, options: GpuInstallOptions): Promise<void> {
  const downloads = join(partial, DOWNLOADS);
  await deleteFolder(downloads);
  if (options.from === undefined) await downloadWheel(wheel, downloads, options);
  const path = join(options.from ?? downloads, wheel.file.name);
  const onBytes = beginPhase(options, wheel.project, "verify", wheel.file.bytes);
  if (!(await matchesPin(path, wheel.file, { signal: options.signal, onBytes }))) {
    throw new UserError(
      `${path} has the wrong SHA-256 hash: it is damaged, or is not the wheel that its makers publish.`,
    );
  }
  await unpackWheel(wheel, path, partial, options);
  for (const library of wheel.libraries) {
    const unpacked = join(partial, library.name);
    if (!(await matchesPin(unpacked, library, { signal: options.signal }))) {
      throw new UserError(
        `${unpacked} has the wrong SHA-256 hash, although its wheel is sound. The disk may be failing.`,
      );
    }
    await sealFile(unpacked);
  }
}
