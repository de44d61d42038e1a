import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** Holds the user's word list and aliases. */
export function defaultHome(): string {
  return resolve(process.env.OSSICLE_HOME || PLATFORM_FOLDERS.config);
}

export function defaultModelStore(): string {
  return resolve(process.env.OSSICLE_MODELS || join(PLATFORM_FOLDERS.cache, "models"));
}

/** Holds the manifest, the graphs and the adapters. */
export function manifestFolder(root: string): string {
  return resolve(process.env.OSSICLE_MANIFEST || join(root, "models"));
}

const PLATFORM_FOLDERS = envPaths("ossicle", { suffix: "" });
