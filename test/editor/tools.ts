import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, it } from "vitest";

export const ROOT = join(import.meta.dirname, "..", "..");

const INSTALLED_TOOLS = join(process.env.OSSICLE_EDITOR_TOOLS ?? join(ROOT, ".cache", "editor-tools"), "bin");

/** Looks where install-tools.sh puts programs, and then on the PATH. */
export function findProgram(name) {
  const folders = [INSTALLED_TOOLS, ...(process.env.PATH ?? "").split(delimiter)];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export function missingPrograms(...names) {
  return names.filter((name) => !findProgram(name)).map((name) => `${name} (test/editor/install-tools.sh installs it)`);
}

/** A suite that lacks something says so, and in CI fails. */
export function describeUnlessMissing(missing, name, suite) {
  if (missing.length === 0) return describe(name, suite);
  const reason = `NOT RUN: "${name}" needs ${missing.join(" and ")}.`;
  process.stderr.write(`\n${reason}\n\n`);
  it.skipIf(!process.env.CI)(name, () => {
    throw new Error(reason);
  });
}
