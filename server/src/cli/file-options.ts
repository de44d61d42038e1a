import { basename, dirname, resolve } from "node:path";
import { type Choices, type ResolvedOptions, resolveOptions } from "../assistant.js";
import { STDIN } from "./read-text.js";

/** Standard input lies in the working folder. Throws where the configuration file is wrong. */
export async function optionsForPath(path: string, choices?: Choices): Promise<ResolvedOptions> {
  const file = resolve(path);
  const place = path === STDIN ? { folder: process.cwd() } : { folder: dirname(file), name: basename(file) };
  const resolved = await resolveOptions(place, choices);
  if (resolved.problem) throw resolved.problem;
  return resolved;
}
