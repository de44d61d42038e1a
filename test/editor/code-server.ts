import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { findProgram } from "./tools.js";

export const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
};

/** A new VS Code on loopback, with a workspace folder of its own, and a headless Chromium to work it. */
export async function startCodeServer({ vsix, environment, settings, isTrusted = true } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "ossicle-code-server-")));
  const folder = join(base, "notes");
  for (const made of [folder, join(base, "data", "User")]) mkdirSync(made, { recursive: true });
  writeFileSync(join(base, "data", "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));

  const program = findProgram("code-server");
  const folders = [
    "--config",
    join(base, "config.yaml"),
    "--user-data-dir",
    join(base, "data"),
    "--extensions-dir",
    join(base, "extensions"),
  ];
  const env = {
    ...process.env,
    PATH: dirname(program) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: "{}",
    OSSICLE_HOME: join(base, "home"),
    XDG_DATA_HOME: join(base, "share"),
    ...environment,
  };
  if (vsix) execFileSync(program, [...folders, "--install-extension", vsix], { env });

  const flags = [
    "--bind-addr",
    "127.0.0.1:0",
    "--auth",
    "none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  if (isTrusted) flags.push("--disable-workspace-trust");
  // In a process group of its own, so that its extension host and our server end with it.
  const server = spawn(program, [...folders, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  let browser;
  async function stop() {
    await browser?.close();
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await exited;
    rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const host = await listeningAddress(server);
    browser = await chromium.launch({
      executablePath: findProgram("chromium"),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport: { width: 1000, height: 560 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(90_000);
    /** `paths` are VS Code's start-up options that name a file or a folder. */
    const open = (paths) => {
      const payload = Object.entries(paths).map(([option, path]) => [option, `vscode-remote://${host}${path}`]);
      return page.goto(`http://${host}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`);
    };
    return { folder, page, open, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listeningAddress(server) {
  for await (const line of createInterface(server.stdout)) {
    const host = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (!host) continue;
    setImmediate(() => server.stdout.resume());
    return host;
  }
  throw new Error("code-server ended before it listened.");
}
