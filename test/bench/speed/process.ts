import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

export interface Measured {
  status: number | null;
  stdout: string;
  stderr: string;
  ms: number;
  /** Until the first byte of stdout, or until it matches `Run.until`. */
  firstOutputMs: number;
  /** The peak resident memory of the process plus that of its children. NaN where there is no /proc. */
  megabytes: number;
  /** The cap at which the process was ended. */
  passedCap?: "memory" | "time";
}

export interface Run {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  /** Keeps standard input open, and closes it once stdout matches. */
  until?: RegExp;
  cap?: { megabytes: number; seconds: number };
}

/** Runs Node with `words`, as a user would from a shell, and watches its time and memory. */
export async function measureNode(words: string[], { cwd, env, input, until, cap }: Run): Promise<Measured> {
  const started = performance.now();
  const child = spawn(process.execPath, words, { cwd, env: { ...process.env, ...env } });
  const result: Measured = { status: null, stdout: "", stderr: "", ms: NaN, firstOutputMs: NaN, megabytes: NaN };
  child.stderr.setEncoding("utf8").on("data", (text) => (result.stderr += text));
  child.stdout.setEncoding("utf8").on("data", (text) => {
    result.stdout += text;
    if (!Number.isNaN(result.firstOutputMs) || (until && !until.test(result.stdout))) return;
    result.firstOutputMs = performance.now() - started;
    if (until) child.stdin.end();
  });
  // A refusal may come before the input has been read.
  child.stdin.on("error", () => {});
  if (until) child.stdin.write(input);
  else child.stdin.end(input);

  const peaks = new Map<number, number>();
  const watch = setInterval(() => {
    recordPeaks(child.pid!, peaks);
    if (peaks.size > 0) result.megabytes = [...peaks.values()].reduce((sum, peak) => sum + peak, 0);
    if (cap && result.megabytes > cap.megabytes) result.passedCap ??= "memory";
    if (cap && performance.now() - started > cap.seconds * 1000) result.passedCap ??= "time";
    if (result.passedCap) child.kill("SIGKILL");
  }, WATCH_INTERVAL_MS);
  [result.status] = await once(child, "close");
  clearInterval(watch);
  result.ms = performance.now() - started;
  return result;
}

const WATCH_INTERVAL_MS = 10;

/** The kernel keeps each process's high-water mark, so only growth in its last few milliseconds can be missed. */
function recordPeaks(pid: number, peaks: Map<number, number>): void {
  try {
    const kibibytes = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
    if (kibibytes) peaks.set(pid, (Number(kibibytes) * 1024) / 1e6);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    for (const child of children) recordPeaks(Number(child), peaks);
  } catch {
    // The process has ended since it was listed.
  }
}
