import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Minimatch } from "minimatch";

/**
 * Windows shells leave `*` and `?` to the program, and no file's name there can hold one. As in those shells, they
 * count in the last part of a path alone, and case does not. What matches nothing stays, and is reported as missing.
 */
export function expandWildcards(path: string): string[] {
  const folder = dirname(path);
  if (!existsSync(folder)) return [path];
  const pattern = new Minimatch(basename(path).replace(/[[\]]/g, "\\$&"), OPTIONS);
  const names = readdirSync(folder).filter((name) => pattern.match(name));
  return names.length > 0 ? names.sort().map((name) => join(folder, name)) : [path];
}

const OPTIONS = { nocase: true, nobrace: true, noext: true, nonegate: true, nocomment: true };
