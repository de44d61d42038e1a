import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { installTinyStore } from "../fixtures/tiny-store.js";
import { temporaryFolder } from "../protocol/test-editor.js";
import { QUIET_SETTINGS, startCodeServer } from "./code-server.js";
import { describeUnlessMissing, missingPrograms, ROOT } from "./tools.js";

/** With this set, the suite runs in desktop VS Code, which @vscode/test-electron downloads. */
const IS_DESKTOP = Boolean(process.env.OSSICLE_TEST_DESKTOP);
const SUITE = join(ROOT, ".cache", "editor-suite.cjs");
/** The tiny models would flag words at random. */
const SETTINGS = { "ossicle.context": false };

describeUnlessMissing(IS_DESKTOP ? [] : missingPrograms("code-server", "chromium"), "the editor suite", () => {
  let tiny;
  beforeAll(async () => {
    tiny = await installTinyStore();
    const entryPoints = [join(import.meta.dirname, "suite", "main.ts")];
    await build({ entryPoints, outfile: SUITE, bundle: true, platform: "node", external: ["vscode", "mocha"] });
  });
  afterAll(() => tiny.dispose());

  it(`passes in ${IS_DESKTOP ? "desktop VS Code" : "code-server"}`, { timeout: 15 * 60_000 }, async () => {
    expect(await (IS_DESKTOP ? runOnDesktop : runInCodeServer)(tiny.environment)).toBe(0);
  });
});

async function runInCodeServer(environment) {
  const { folder, page, open, stop } = await startCodeServer({ environment, settings: SETTINGS });
  onTestFinished(stop);
  execFileSync("git", ["init", "--quiet", folder]);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  let finish;
  const exitCode = new Promise((resolve) => (finish = resolve));
  await page.exposeFunction("codeAutomationExit", finish);
  await page.exposeFunction("codeAutomationLog", (_, parts) => process.stdout.write(`${format(...parts)}\n`));
  await open({ extensionDevelopmentPath: ROOT, extensionTestsPath: SUITE });
  return exitCode;
}

function runOnDesktop(environment) {
  const [folder, data] = [temporaryFolder(), temporaryFolder()];
  execFileSync("git", ["init", "--quiet", folder]);
  mkdirSync(join(data, "User"));
  writeFileSync(join(data, "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...SETTINGS }));
  return runTests({
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: SUITE,
    extensionTestsEnv: { ...environment, OSSICLE_HOME: join(data, "home") },
    launchArgs: [folder, "--user-data-dir", data, "--disable-extensions"],
  });
}
