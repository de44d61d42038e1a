import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import { realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { copyRuntime, HOST_TARGET } from "../../scripts/build/runtime.mjs";
import { ROOT, TINY_MODELS } from "../cli/ossicle.js";

export const IS_WINE = Boolean(process.env.OSSICLE_TEST_WINE);
export const IS_WINDOWS = IS_WINE || process.platform === "win32";
export const WINE_TOOLS = process.env.OSSICLE_WINE_TOOLS ?? join(ROOT, ".cache", "wine-tools");

const WINE = { WINEPREFIX: join(WINE_TOOLS, "prefix"), WINEDEBUG: "-all", LC_ALL: "C.UTF-8" };
const NODE = IS_WINE ? ["wine", join(WINE_TOOLS, "node", "node.exe")] : [process.execPath];
const base = realpathSync.native(mkdtempSync(join(tmpdir(), "ossicle-platform-")));

/** The package, with the runtime of the system under test, where a careless path would break. */
export const PACKAGE = join(base, "Prögram Files (x64)", "ossicle");

beforeAll(() => {
  if (IS_WINE && !existsSync(join(WINE.WINEPREFIX, "ready"))) {
    throw new Error("These tests CANNOT RUN under Wine until test/platform/install-tools.sh has.");
  }
  cpSync(join(ROOT, "dist"), join(PACKAGE, "dist"), {
    recursive: true,
    filter: (path) => !/\.map$|node_modules$/.test(path),
  });
  cpSync(join(ROOT, "package.json"), join(PACKAGE, "package.json"));
  cpSync(TINY_MODELS, join(PACKAGE, "models"), { recursive: true });
  copyRuntime(IS_WINE ? "win32-x64" : HOST_TARGET, join(PACKAGE, "dist"));
  // Otherwise Windows would boot again for each command.
  if (IS_WINE) wineserver("--persistent=60");
});

afterAll(() => {
  if (IS_WINE) wineserver("--kill");
  rmSync(base, { recursive: true, force: true, maxRetries: 5 });
});

function wineserver(option) {
  spawnSync("wineserver", [option], { env: { ...process.env, ...WINE }, stdio: "ignore" });
}

/** A path of ours as the system under test knows it. */
export function native(path) {
  return IS_WINE ? `Z:${path.replaceAll("/", "\\")}` : path;
}

/** A user of that package for one test, with `files` in the working folder. */
export function user(files = {}) {
  const home = mkdtempSync(join(base, "Zoë 患者 "));
  const path = (name) => join(home, "work", name);
  mkdirSync(path("."));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  const inherited = Object.entries(process.env).filter(([name]) => !/proxy$|^HF_|^OSSICLE_/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    ...(IS_WINE && WINE),
    OSSICLE_HOME: native(join(home, "home")),
    OSSICLE_MODELS: native(join(home, "store")),
  };

  /** The streams are files, since Wine cannot hand a Unix pipe to Node. */
  const node = async (words, input = "") => {
    const streams = ["in", "out", "err"].map((name) => join(home, name));
    writeFileSync(streams[0], input);
    const stdio = streams.map((stream, index) => openSync(stream, index === 0 ? "r" : "w"));
    const child = spawn(NODE[0], [...NODE.slice(1), ...words], { cwd: path("."), env, stdio });
    onTestFinished(() => void child.kill());
    const [status] = await once(child, "exit").finally(() => stdio.forEach((descriptor) => closeSync(descriptor)));
    return { status, stdout: readFileSync(streams[1], "utf8"), stderr: readFileSync(streams[2], "utf8") };
  };
  const run = (words, input?) => node([native(join(PACKAGE, "dist", "cli.js")), ...words], input);
  const json = async (words, input?) => {
    const { stdout, stderr } = await run([...words, "--format", "json"], input);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return { env, path, read: (name) => readFileSync(path(name), "utf8"), node, run, json };
}
