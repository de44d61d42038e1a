import { type Dirent, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { explainFileError } from "../disk/file-error.js";
import { globMatcher } from "../disk/globs.js";

/**
 * The files below a folder, in order, less hidden ones, `node_modules`, the excluded and what git ignores. A glob
 * library would pass over a name with a line end in it, and stop at the first folder that it cannot read.
 */
export function walkFolder(
  top: string,
  excluded: string[],
  onFailure: (error: unknown, path: string) => void,
): string[] {
  const globs = excluded.map((glob) => glob.replaceAll(sep, "/"));
  const isExcluded = globMatcher(["node_modules", ...globs.flatMap((glob) => [glob, `**/${glob}`])]);
  const above = gitignoresAbove(resolve(top));
  const found: string[] = [];

  const walk = (inner: string, gitignores: Gitignore[] | undefined): void => {
    const folder = join(top, inner);
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
      gitignores &&= [...gitignores, ...gitignoreIn(resolve(folder))];
    } catch (error) {
      return onFailure(explainFileError(error, `Cannot read the folder ${folder}`), folder);
    }
    for (const entry of entries) {
      const name = inner ? `${inner}/${entry.name}` : entry.name;
      const path = resolve(top, name);
      if (entry.name.startsWith(".") || isExcluded(name)) continue;
      if (gitignores && isIgnored(gitignores, path, entry.isDirectory())) continue;
      // Links to folders are not followed, since they may loop or lead out.
      if (entry.isDirectory()) walk(name, gitignores);
      else if (entry.isFile() || (entry.isSymbolicLink() && mayLeadToFile(path))) found.push(name);
    }
  };
  // Whoever names a folder that git ignores wants it checked all the same.
  walk("", isIgnored(above, resolve(top), true) ? undefined : above);
  return found.sort().map((name) => join(top, name));
}

interface Gitignore {
  folder: string;
  rules: Ignore;
}

/** Those of the repository that holds the folder, outermost first. */
function gitignoresAbove(folder: string): Gitignore[] {
  const parents: string[] = [];
  for (let inner = folder; !existsSync(join(inner, ".git")); inner = dirname(inner)) {
    if (inner === dirname(inner)) return [];
    parents.unshift(dirname(inner));
  }
  return parents.flatMap(gitignoreIn);
}

function gitignoreIn(folder: string): Gitignore[] {
  const path = join(folder, ".gitignore");
  if (!existsSync(path) || !statSync(path).isFile()) return [];
  return [{ folder, rules: ignore({ allowRelativePaths: true }).add(new TextDecoder().decode(readFileSync(path))) }];
}

/** The innermost file with a rule for the path decides. */
function isIgnored(gitignores: Gitignore[], path: string, isFolder: boolean): boolean {
  const verdicts = gitignores.map(({ folder, rules }) =>
    rules.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : "")),
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** A link that we may not follow is kept, so that reading it says so. */
function mayLeadToFile(link: string): boolean {
  try {
    return statSync(link).isFile();
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES";
  }
}
