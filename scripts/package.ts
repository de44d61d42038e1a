// `npm run package [-- --target T...]` writes a VSIX for this platform, or for each target named.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { Command, Option } from "commander";
import { globbySync } from "globby";
import { copyRuntime, HOST_TARGET, RUNTIME_TARGETS } from "./build/runtime.mjs";

/** It has no runtime and names no platform, so a gallery gives it to every platform that has no VSIX of its own. */
const SPELLING_ONLY = "spelling-only";
const TARGETS = [...RUNTIME_TARGETS, SPELLING_ONLY];

const root = resolve(import.meta.dirname, "..");
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const { target, out } = new Command("npm run package --")
  .addOption(
    new Option("--target <target...>", "the platforms to package for")
      .choices([...TARGETS, "all"])
      .default([TARGETS.includes(HOST_TARGET) ? HOST_TARGET : SPELLING_ONLY]),
  )
  .option("--out <dir>", "where the files go", root)
  .parse()
  .opts<{ target: string[]; out: string }>();

for (const name of target.includes("all") ? TARGETS : target) await packageFor(name);

/** Works in a copy, since dist/ must keep this machine's runtime. */
async function packageFor(name: string): Promise<void> {
  const stage = mkdtempSync(join(tmpdir(), "ossicle-vsix-"));
  try {
    for (const file of filesFor(name)) cpSync(join(root, file), join(stage, file));
    copyRuntime(name, join(stage, "dist"));
    writeFileSync(join(stage, "package.json"), JSON.stringify(extensionManifest(), null, 2));
    writeFileSync(join(stage, "README.md"), extensionPage());
    writeFileSync(join(stage, ".vscodeignore"), ".vscodeignore\n");
    await createVSIX({
      cwd: stage,
      packagePath: resolve(out, `ossicle-${name}-${manifest.version}.vsix`),
      target: name === SPELLING_ONLY ? undefined : name,
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** What `npm pack` takes, less the runtime, the library, and the graphs and adapters where nothing could run them. */
function filesFor(name: string): string[] {
  const ignore = ["dist/node_modules/**", "dist/index.*", ...(name === SPELLING_ONLY ? ["models/*/**"] : [])];
  return globbySync(["LICENSE", ...manifest.files], { cwd: root, ignore });
}

/**
 * VS Code shows a picture on this page only from the web, so only a package that names its repository keeps them. vsce
 * then makes their paths absolute, from the repository's root. The walkthrough shows them in every package.
 */
function extensionPage(): string {
  const page = readFileSync(join(root, "client", "README.md"), "utf8");
  const picture = /^(!\[.*\]\()\.\.\/(.*\n\n)/gm;
  return page.replace(picture, extensionManifest().repository ? "$1$2" : "");
}

function extensionManifest(): { repository?: string } {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
  const repository = manifest.repository ?? (GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`);
  const forNpm = ["scripts", "devDependencies", "files", "types", "exports"];
  return { ...Object.fromEntries(Object.entries(manifest).filter(([key]) => !forNpm.includes(key))), repository };
}
