import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { once } from "../../memo.js";
import { UserError } from "../../user-error.js";
import { WEIGHTS_FILE, type ModelGroup, type ModelSpec, type PinnedFile } from "../manifest.js";

/**
 * Each thing in the store is one folder, `PART-NAME-DIGEST`. It is built under that name with `.partial` added, and one
 * rename makes it visible. The digest is of what it holds, so two versions of Ossicle can share a store.
 */
export function entryName(part: StorePart, name: string, contents: string[]): string {
  return `${part}-${name}-${createHash("sha256").update(contents.join()).digest("hex").slice(0, 16)}`;
}

/** Undefined for whatever is not ours: the store may be a folder that holds other things too. */
export function parseEntryName(entry: string): { part: StorePart; name: string } | undefined {
  const match = /^(search|summary|gpu)-([a-z0-9-]+)-[0-9a-f]{16}(\.partial)?$/.exec(entry);
  return match ? { part: match[1] as StorePart, name: match[2] } : undefined;
}

export type StorePart = ModelGroup | "gpu";

export const PARTIAL_SUFFIX = ".partial";
export const CHECKPOINT_FILE = "model.safetensors";
export const TOKENIZER_FILE = "tokenizer.json";
export const INDEX_FILE = "ossicle-store.json";
export const LOCK_FOLDER = "ossicle-store.lock";
export const STORE_FORMAT = 1;

/** The adapter plays no part in the name, so a new one finds its weights in place. */
export function modelFolder(storeFolder: string, spec: ModelSpec): string {
  const hashes = installedFiles(spec).map((file) => file.sha256);
  return join(storeFolder, entryName(spec.group, spec.name, hashes));
}

export type NamedFile = PinnedFile & { name: string };

export function installedFiles(spec: ModelSpec): [tokenizer: NamedFile, weights: NamedFile] {
  return [
    { name: TOKENIZER_FILE, ...spec.files[TOKENIZER_FILE] },
    { name: WEIGHTS_FILE, ...spec.weights },
  ];
}

const indexSchema = once(() =>
  z.object({
    format: z.literal(STORE_FORMAT),
    /** For each seat that an adopted model has taken, the entry that holds that model's manifest and graphs. */
    adopted: z.record(
      z.string(),
      z.string().refine((entry) => parseEntryName(entry) !== undefined),
    ),
  }),
);
export type StoreIndex = z.infer<ReturnType<typeof indexSchema>>;

/** Undefined where nothing was ever installed. Throws if the store is not one that this version may touch. */
export function readIndex(storeFolder: string): StoreIndex | undefined {
  const path = join(storeFolder, INDEX_FILE);
  let content: { format?: unknown } | null;
  try {
    content = JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    if (code === "ENOTDIR") throw new UserError(`The model store ${storeFolder} is not a folder.`);
    throw code ? new UserError(`The model store cannot be read: ${message}`) : damagedIndex(path);
  }
  if (typeof content?.format === "number" && content.format > STORE_FORMAT) {
    throw new UserError(
      `The model store ${storeFolder} has format ${content.format}, from a newer Ossicle; this one reads format ` +
        `${STORE_FORMAT}. Update Ossicle, or choose another folder with OSSICLE_MODELS.`,
    );
  }
  const index = indexSchema().safeParse(content);
  if (!index.success) throw damagedIndex(path);
  return index.data;
}

function damagedIndex(path: string): UserError {
  return new UserError(`${path} is damaged. Delete that file; the models beside it are kept.`);
}
