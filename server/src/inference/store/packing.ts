import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "../../disk/make-folder.js";
import { renamePatiently } from "../../disk/replace-file.js";
import { UserError } from "../../user-error.js";
import { readManifest, type ModelSpec } from "../manifest.js";
import { readDefinition, writeDefinitions } from "./definition.js";
import { copyFile, explainDiskError, flushFile } from "./disk.js";
import { matchesPin } from "./integrity.js";
import { installedFiles, modelFolder, PARTIAL_SUFFIX, type NamedFile } from "./layout.js";
import { beginPhase, type Supervision } from "./progress.js";

/**
 * Writes `NAME/weights.bin` and `NAME/tokenizer.json` for each model. A pack needs no version of its own, since the
 * manifest that reads it pins every file by hash. Adopted models bring their definitions, for `adopt` to read.
 */
export async function packModels(
  storeFolder: string,
  specs: ModelSpec[],
  destination: string,
  supervision: Supervision,
): Promise<void> {
  const adopted = specs.filter((spec) => spec.replaces !== undefined);
  // A manifest.json that is not one of ours is refused here, and so is never written over.
  if (adopted.length > 0 && existsSync(join(destination, "manifest.json"))) readManifest(destination);
  try {
    for (const spec of specs) {
      makeFolder(join(destination, spec.name));
      const [tokenizer, weights] = installedFiles(spec);
      await packFile(storeFolder, spec, tokenizer, destination, { signal: supervision.signal });
      await packFile(storeFolder, spec, weights, destination, supervision);
    }
    if (adopted.length > 0) await writeDefinitions(destination, await Promise.all(adopted.map(readDefinition)));
  } catch (error) {
    throw explainDiskError(error, destination);
  }
}

async function packFile(
  storeFolder: string,
  spec: ModelSpec,
  file: NamedFile,
  destination: string,
  supervision: Supervision,
): Promise<void> {
  const { signal } = supervision;
  const source = join(modelFolder(storeFolder, spec), file.name);
  const path = join(destination, spec.name, file.name);
  const partial = path + PARTIAL_SUFFIX;
  if (await matchesPin(path, file, { signal })) return;
  try {
    await copyFile(source, partial, { signal, onBytes: beginPhase(supervision, spec.name, "copy", file.bytes) });
    await flushFile(partial);
    // A bad copy is better found now than on the far side of the air gap.
    if (!(await matchesPin(partial, file, { signal }))) {
      throw new UserError(`The copy of ${source} has the wrong SHA-256 hash. Run \`ossicle models verify\`.`);
    }
    await renamePatiently(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
