export interface InstallProgress {
  /** The name of the model or wheel. Empty while waiting. */
  model: string;
  /** In `wait` another install holds the store, and `total` is 0. */
  phase: "wait" | "download" | "copy" | "assemble" | "verify";
  /** Bytes, within this model and phase. */
  done: number;
  total: number;
}

export interface Supervision {
  signal?: AbortSignal;
  onProgress?: (progress: InstallProgress) => void;
}

/** As often as a progress bar is worth redrawing. */
const REPORT_INTERVAL_MS = 100;

/** Reports a phase's start at once, and returns a function that passes on its end and a sample of what lies between. */
export function beginPhase(
  { onProgress }: Supervision,
  model: string,
  phase: InstallProgress["phase"],
  total: number,
): (done: number) => void {
  let reportedAt = performance.now();
  onProgress?.({ model, phase, done: 0, total });
  return (done) => {
    if (done < total && performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
    reportedAt = performance.now();
    onProgress?.({ model, phase, done, total });
  };
}
