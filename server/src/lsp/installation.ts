import { type Assistant, formatBytes, type InstallProgress, type ModelGroup, UserError } from "../assistant.js";
import type { Editor } from "./editor.js";
import { type RequestHandles, withProgress } from "./progress.js";

/** Installs under one progress bar for all the models. Resolves to the names of those that were not in place. */
export function installModels(
  editor: Editor,
  assistant: Assistant,
  groups: ModelGroup[],
  source: ModelSource,
  request: RequestHandles | undefined,
): Promise<string[]> {
  const { runtimeProblem } = assistant.status();
  if (runtimeProblem) throw new UserError(runtimeProblem);
  const wanted = assistant.models.wanted(groups, source);
  const totalBytes = assistant.models.downloadBytes(groups, source);
  const shares = new Map<string, number>();

  return withProgress(editor, "Installing the models", request, (signal, report) =>
    assistant.models.install(groups, {
      ...source,
      signal,
      onProgress(progress) {
        const { model, phase, done, total } = progress;
        const [start, end] = PHASES[phase].part;
        shares.set(model, Math.max(shares.get(model) ?? 0, start + (end - start) * (done / total || 0)));
        const doneBytes = wanted.reduce(
          (sum, { name, downloadBytes }) => sum + downloadBytes * (shares.get(name) ?? 0),
          0,
        );
        report(describe(progress), doneBytes / totalBytes || 0);
      },
    }),
  );
}

export interface ModelSource {
  from?: string;
  skipOptional?: boolean;
}

export async function installGpu(
  editor: Editor,
  assistant: Assistant,
  from: string | undefined,
  request: RequestHandles,
): Promise<void> {
  await withProgress(editor, "Setting up CUDA", request, (signal, report) =>
    assistant.installGpu({
      from,
      signal,
      onProgress: (progress) => report(describe(progress), progress.done / progress.total || 0),
    }),
  );
}

function describe({ model, phase, done, total }: InstallProgress): string {
  const amount = total > 0 ? `, ${formatBytes(done)} of ${formatBytes(total)}` : "";
  return `${PHASES[phase].doing} ${model}`.trim() + amount;
}

/** `part` is the stretch of a model's share of the bar that a phase fills. */
const PHASES: Record<InstallProgress["phase"], { doing: string; part: [number, number] }> = {
  wait: { doing: "Waiting for another installation to end", part: [0, 0] },
  download: { doing: "Downloading", part: [0, 0.85] },
  copy: { doing: "Copying", part: [0, 0.85] },
  verify: { doing: "Verifying", part: [0, 0] },
  assemble: { doing: "Assembling", part: [0.85, 1] },
};
