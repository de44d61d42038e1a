import { readFile, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "../../disk/make-folder.js";
import { UserError } from "../../user-error.js";
import { assembleWeights } from "../assemble.js";
import type { ModelSpec } from "../manifest.js";
import { copyFile, deleteFolder, isOutOfSpace, publishFolder, requireSpace, sealFile } from "./disk.js";
import type { NetworkOptions } from "./download.js";
import { formatBytes } from "./format-bytes.js";
import { examineFile, fileStatus, matchesPin, recallFile, type ReadOptions } from "./integrity.js";
import { CHECKPOINT_FILE, installedFiles, modelFolder, PARTIAL_SUFFIX, type NamedFile } from "./layout.js";
import { changeStore, hasLostLock } from "./lock.js";
import { beginPhase, type InstallProgress, type Supervision } from "./progress.js";
import { findLocalSource, type LocalSource } from "./sources.js";

export interface Installation extends Supervision {
  from?: string;
  network?: NetworkOptions;
  beforeDownload?: (signal?: AbortSignal) => Promise<void>;
}

/** Resolves to the names of the models that it had to install. Each appears in the store whole or not at all. */
export async function installModels(storeFolder: string, specs: ModelSpec[], options: Installation): Promise<string[]> {
  // Looking needs no lock, so a complete store may be read-only.
  for (const spec of specs) {
    for (const file of installedFiles(spec)) {
      options.signal?.throwIfAborted();
      await examineFile(join(modelFolder(storeFolder, spec), file.name), file, { signal: options.signal });
    }
  }
  const isWanting = (spec: ModelSpec): boolean =>
    !installedFiles(spec).every((file) => isKept(storeFolder, spec, file));
  const jobs = specs.filter(isWanting).map((spec) => ({
    spec,
    source: options.from === undefined ? undefined : findLocalSource(options.from, spec),
  }));
  if (jobs.length === 0) return [];
  if (options.from === undefined) await options.beforeDownload?.(options.signal);

  return changeStore(storeFolder, options, async (supervision) => {
    // Another window may have done the work while this one waited.
    const remaining = jobs.filter(({ spec }) => isWanting(spec));
    await requireSpace(storeFolder, peakBytes(storeFolder, remaining));
    for (const job of remaining) await installModel(storeFolder, job, { ...options, ...supervision });
    return remaining.map(({ spec }) => spec.name);
  });
}

interface Job {
  spec: ModelSpec;
  source?: LocalSource;
}

function isKept(storeFolder: string, spec: ModelSpec, file: NamedFile): boolean {
  return recallFile(join(modelFolder(storeFolder, spec), file.name), file) === "intact";
}

/** One checkpoint lies on the disk at a time, beside the weights that have been made so far. */
function peakBytes(storeFolder: string, jobs: Job[]): number {
  let kept = 0;
  let peak = 0;
  for (const { spec, source } of jobs) {
    const [tokenizer, weights] = installedFiles(spec);
    const downloaded = fileStatus(join(modelFolder(storeFolder, spec) + PARTIAL_SUFFIX, CHECKPOINT_FILE))?.size ?? 0;
    const passing = source || isKept(storeFolder, spec, weights) ? 0 : spec.files[CHECKPOINT_FILE].bytes;
    kept += tokenizer.bytes + weights.bytes - downloaded;
    peak = Math.max(peak, kept + passing);
  }
  return peak;
}

async function installModel(storeFolder: string, { spec, source }: Job, options: Installation): Promise<void> {
  const folder = modelFolder(storeFolder, spec);
  const partial = folder + PARTIAL_SUFFIX;
  const [tokenizer, weights] = installedFiles(spec);
  const checkpoint = { name: CHECKPOINT_FILE, ...spec.files[CHECKPOINT_FILE] };
  makeFolder(partial);
  try {
    for (const file of [tokenizer, weights]) {
      const path = join(partial, file.name);
      // The tokenizer is over too soon to be worth a progress bar.
      const step = file === tokenizer ? { ...options, onProgress: undefined } : options;
      // An earlier run may have been killed just short of the end.
      if (await matchesPin(path, file, { signal: options.signal })) continue;
      if (isKept(storeFolder, spec, file)) await copyChecked(spec, file, folder, partial, step);
      else if (source && (file === tokenizer || source.packed))
        await copyChecked(spec, file, source.folder, partial, step);
      else if (file === tokenizer) await download(spec, file, partial, step);
      else {
        if (source) await requireMatch(spec, checkpoint, source.folder, source.folder, step);
        else await download(spec, checkpoint, partial, step);
        await assemble(spec, join(source?.folder ?? partial, CHECKPOINT_FILE), path, step);
      }
    }
    for (const file of [tokenizer, weights]) await sealFile(join(partial, file.name));
    options.signal?.throwIfAborted();
  } catch (error) {
    if (hasLostLock(options)) throw error;
    // Only a download is worth keeping for the next try, and not at the price of leaving the user's disk full.
    await rm(join(partial, weights.name), { force: true });
    if (source) await rm(join(partial, tokenizer.name), { force: true });
    if (isOutOfSpace(error)) await deleteFolder(partial);
    await rmdir(partial).catch(() => {});
    throw error;
  }
  await rm(join(partial, CHECKPOINT_FILE), { force: true });
  await publishFolder(folder);
}

async function download(spec: ModelSpec, file: NamedFile, folder: string, options: Installation): Promise<void> {
  const { downloadFile } = await import("./download.js");
  await downloadFile(spec, file, join(folder, file.name), options);
}

async function copyChecked(
  spec: ModelSpec,
  file: NamedFile,
  from: string,
  to: string,
  step: Supervision,
): Promise<void> {
  await copyFile(join(from, file.name), join(to, file.name), reading(step, spec, "copy", file.bytes));
  await requireMatch(spec, file, to, from, step);
}

/** By the specification of Git LFS. */
const LONGEST_POINTER_BYTES = 1024;

/** Checks the file in `folder`, and blames the one in `origin`, which is the one that the user knows. */
async function requireMatch(
  spec: ModelSpec,
  file: NamedFile,
  folder: string,
  origin: string,
  step: Supervision,
): Promise<void> {
  const path = join(folder, file.name);
  if (await matchesPin(path, file, reading(step, spec, "verify", file.bytes))) return;
  const bytes = fileStatus(path)?.size ?? 0;
  if (bytes < LONGEST_POINTER_BYTES && (await readFile(path, "utf8")).includes("git-lfs")) {
    throw new UserError(`${join(origin, file.name)} is a Git LFS pointer, not the file. Run \`git lfs pull\` there.`);
  }
  const fault =
    bytes < file.bytes
      ? `is cut short: it has ${bytes} of ${file.bytes} bytes (${formatBytes(file.bytes)})`
      : "has the wrong SHA-256 hash";
  throw new UserError(
    `${join(origin, file.name)} ${fault}. It is damaged, or is not the version of ${spec.name} that this Ossicle uses ` +
      `(${spec.repository} at ${spec.revision}).`,
  );
}

async function assemble(spec: ModelSpec, checkpointPath: string, path: string, step: Supervision): Promise<void> {
  const report = beginPhase(step, spec.name, "assemble", spec.weights.bytes);
  await rm(path, { force: true });
  await assembleWeights(spec, checkpointPath, path, { signal: step.signal, onProgress: report });
  if (await matchesPin(path, spec.weights, { signal: step.signal })) return;
  throw new UserError(
    `The checkpoint of ${spec.name} is sound, but the weights assembled from it have the wrong SHA-256 hash. ` +
      `Either the model's definition in ${spec.folder} is damaged, or the disk is failing.`,
  );
}

function reading(step: Supervision, spec: ModelSpec, phase: InstallProgress["phase"], total: number): ReadOptions {
  return { signal: step.signal, onBytes: beginPhase(step, spec.name, phase, total) };
}
