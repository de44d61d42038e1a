import { statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../user-error.js";
import { WEIGHTS_FILE, type ModelSpec } from "../manifest.js";
import { fileStatus } from "./integrity.js";
import { CHECKPOINT_FILE, TOKENIZER_FILE } from "./layout.js";

export interface LocalSource {
  folder: string;
  /** Whether the folder has assembled weights, and not only the checkpoint. */
  packed: boolean;
}

/** Finds a model under `from`: as `models pack` leaves it, or as the hub's own tools and `git clone` do. */
export function findLocalSource(from: string, spec: ModelSpec): LocalSource {
  requireFolder(from);
  const folders = placesOf(from, spec);
  const packed = folders.find((folder) => fileStatus(join(folder, WEIGHTS_FILE)));
  const folder = packed ?? folders.find((candidate) => fileStatus(join(candidate, CHECKPOINT_FILE)));
  if (!folder) {
    throw new UserError(
      `${from} does not hold the ${spec.group} model ${spec.name}: there is no ${join(spec.name, WEIGHTS_FILE)} from ` +
        `\`ossicle models pack\`, and no ${CHECKPOINT_FILE} in ${spec.name} or ${spec.repository}.`,
    );
  }
  if (!fileStatus(join(folder, TOKENIZER_FILE))) throw new UserError(`${join(folder, TOKENIZER_FILE)} is missing.`);
  return { folder, packed: packed !== undefined };
}

export function isInFolder(from: string, spec: ModelSpec): boolean {
  return placesOf(from, spec).some((folder) =>
    [WEIGHTS_FILE, CHECKPOINT_FILE].some((name) => fileStatus(join(folder, name))),
  );
}

function placesOf(from: string, spec: ModelSpec): string[] {
  const repository = spec.repository.split("/");
  return [
    join(from, spec.name),
    join(from, spec.name, "checkpoint"),
    join(from, ...repository),
    join(from, ...repository.slice(-1)),
    join(from, ["models", ...repository].join("--"), "snapshots", spec.revision),
  ];
}

export function requireFolder(path: string): void {
  try {
    if (statSync(path).isDirectory()) return;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UserError(
      code === "ENOENT" ? `The folder ${path} does not exist.` : `${path} cannot be read: ${message}`,
    );
  }
  throw new UserError(`${path} is not a folder.`);
}
