import type { InstallProgress } from "../assistant.js";
import { note, print, printable } from "./output.js";
import { ProgressLine } from "./progress-line.js";

/**
 * Runs a change to the model store, with progress, and lets it put away its lock and its pip when Ctrl+C ends it. Other
 * commands leave that signal alone, so that it stops them even in the middle of a long computation.
 */
export async function superviseInstall(work: (supervision: Supervision) => Promise<string>): Promise<void> {
  const progress = new ProgressLine();
  const controller = new AbortController();
  const interrupt = (): void => (controller.signal.aborted ? process.exit(EXIT_INTERRUPTED) : controller.abort());
  // The listener must stay: the lock's library ends the process on a signal for which nobody else listens.
  process.on("SIGINT", interrupt);
  try {
    const supervision: Supervision = { signal: controller.signal, onProgress: (step) => progress.showInstall(step) };
    const outcome = await work(supervision).finally(() => progress.clear());
    await print(`${printable(outcome)}\n`);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    note("ossicle: interrupted. Run the command again to go on.");
    process.exitCode = EXIT_INTERRUPTED;
  } finally {
    process.off("SIGINT", interrupt);
  }
}

interface Supervision {
  signal: AbortSignal;
  onProgress: (progress: InstallProgress) => void;
}

/** What a shell reports for a command that SIGINT ended. */
const EXIT_INTERRUPTED = 130;
