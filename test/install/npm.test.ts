import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { expectLibraryToWork } from "../cli/library-user.js";
import { expectEveryFeature, machine, ROOT } from "../cli/ossicle.js";

const TIMEOUT_MS = 900_000;

/** Runs npm as a user would, without the settings that `npm run` hands down from this checkout's .npmrc. */
async function npm(words: string[], cwd: string) {
  const env = Object.entries(process.env).filter(([name]) => !/^npm_(config_(onnx|local_prefix)|package_)/.test(name));
  return promisify(execFile)("npm", words, { cwd, env: Object.fromEntries(env) });
}

async function expectToWorkFrom(source: string) {
  const project = machine({ "package.json": "{}" }, [process.execPath]);
  await npm(["install", "--no-audit", "--no-fund", source], project.path("."));
  expect(readdirSync(project.path("node_modules")).filter((name) => !name.startsWith("."))).toEqual(["ossicle"]);
  const installed = (name: string) => join(project.path("node_modules/ossicle"), name);
  expect(existsSync(installed("dist/THIRD-PARTY-NOTICES.txt"))).toBe(true);
  expect(existsSync(installed("models/train"))).toBe(false);

  await expectLibraryToWork(project);

  const user = machine({}, [project.path("node_modules/.bin/ossicle")]);
  await user.install();
  await expectEveryFeature(user);
  user.env.OSSICLE_MANIFEST = "";
  expect((await user.run(["models", "list"])).stdout).toMatch(/^bart-large-cnn .* 1\.6 GB to download/m);
}

test("the tarball of `npm pack` works outside the checkout", { timeout: TIMEOUT_MS }, async () => {
  const { path } = machine();
  const { stdout } = await npm(["pack", "--silent", "--ignore-scripts", "--pack-destination", path(".")], ROOT);
  await expectToWorkFrom(path(stdout.trim()));
});

test("the last commit builds and works from a git URL", { timeout: TIMEOUT_MS }, async () => {
  const { stdout: commit } = await promisify(execFile)("git", ["rev-parse", "HEAD"], { cwd: ROOT });
  await expectToWorkFrom(`git+${pathToFileURL(ROOT).href}#${commit.trim()}`);
});
