import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { UserError } from "../../user-error.js";
import { readManifest, type ModelSpec } from "../manifest.js";
import { readDefinition, writeDefinitions, type Definition } from "./definition.js";
import { deleteFolder, publishFolder } from "./disk.js";
import { installModels } from "./installation.js";
import { entryName, PARTIAL_SUFFIX } from "./layout.js";
import { changeStore, writeIndex } from "./lock.js";
import type { Supervision } from "./progress.js";
import { removeEntry } from "./removal.js";

/** A seat changes hands in the one write of the index, after the weights and the definition are in place. */
export async function adoptModels(
  storeFolder: string,
  bundled: ModelSpec[],
  source: string,
  supervision: Supervision,
): Promise<string[]> {
  const specs = readManifest(source).filter((spec) => spec.replaces !== undefined);
  if (specs.length === 0) throw new UserError(`No model in ${source} says which bundled model it replaces.`);
  for (const spec of specs) requireSeat(spec, bundled);
  const definitions = await Promise.all(specs.map(readDefinition));
  await installModels(storeFolder, specs, { ...supervision, from: source });

  await changeStore(storeFolder, supervision, async (_, index) => {
    const adopted = { ...index.adopted };
    for (const definition of definitions) {
      const folder = definitionFolder(storeFolder, definition);
      await deleteFolder(folder + PARTIAL_SUFFIX);
      // Written over in place when it is the one in use, so that the index never points at nothing.
      const isInUse = Object.values(index.adopted).includes(basename(folder));
      try {
        await writeDefinitions(isInUse ? folder : folder + PARTIAL_SUFFIX, [definition]);
        if (!isInUse) await publishFolder(folder);
      } finally {
        await deleteFolder(folder + PARTIAL_SUFFIX);
      }
      adopted[definition.spec.replaces!] = basename(folder);
    }
    await writeIndex(storeFolder, { ...index, adopted });
    for (const entry of Object.values(index.adopted)) {
      if (!Object.values(adopted).includes(entry)) await removeEntry(join(storeFolder, entry));
    }
  });
  return specs.map((spec) => spec.name);
}

function requireSeat({ name, group, replaces }: ModelSpec, bundled: ModelSpec[]): void {
  const seats = bundled.filter((spec) => spec.group === group).map((spec) => spec.name);
  if (!seats.includes(replaces!)) {
    throw new UserError(`${name} replaces ${replaces}, but the ${group} models are ${seats.join(", ")}.`);
  }
  if (name !== replaces && bundled.some((spec) => spec.name === name)) {
    throw new UserError(`${name} cannot replace ${replaces}, since another bundled model has that name.`);
  }
}

function definitionFolder(storeFolder: string, { spec, files }: Definition): string {
  const hashes = [...files].map(([name, content]) => name + createHash("sha256").update(content).digest("hex"));
  const contents = [JSON.stringify({ ...spec, folder: undefined }), ...hashes];
  return join(storeFolder, entryName(spec.group, spec.name, contents));
}
