import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "../../disk/make-folder.js";
import { replaceFile } from "../../disk/replace-file.js";
import { UserError } from "../../user-error.js";
import { WEIGHTS_FILE, type ModelSpec } from "../manifest.js";
import { fileStatus } from "./integrity.js";
import { CHECKPOINT_FILE, TOKENIZER_FILE } from "./layout.js";

/** What the package holds of a bundled model, and the store of an adopted one: its graphs, adapter and layout. */
export interface Definition {
  spec: ModelSpec;
  files: Map<string, Buffer>;
}

export async function readDefinition(spec: ModelSpec): Promise<Definition> {
  const files = new Map<string, Buffer>();
  try {
    for (const name of (await readdir(spec.folder)).sort()) {
      const path = join(spec.folder, name);
      if (fileStatus(path) && !MODEL_FILES.includes(name)) files.set(name, await readFile(path));
    }
  } catch (error) {
    throw new UserError(`The definition of ${spec.name} cannot be read: ${(error as Error).message}`);
  }
  if (![...files.keys()].some((name) => name.endsWith(".onnx"))) {
    throw new UserError(`${spec.folder} holds no ONNX graph, so ${spec.name} could not run.`);
  }
  return { spec, files };
}

/** Makes `folder` a manifest folder that defines these models. */
export async function writeDefinitions(folder: string, definitions: Definition[]): Promise<void> {
  for (const { spec, files } of definitions) {
    makeFolder(join(folder, spec.name));
    for (const [name, content] of files) await replaceFile(join(folder, spec.name, name), content);
  }
  const models = definitions.map(({ spec }) => ({ ...spec, folder: undefined }));
  await replaceFile(join(folder, "manifest.json"), JSON.stringify({ format: 1, models }, undefined, 2) + "\n");
}

const MODEL_FILES = [WEIGHTS_FILE, TOKENIZER_FILE, CHECKPOINT_FILE];
