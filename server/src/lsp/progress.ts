import { type CancellationToken, LSPErrorCodes, ResponseError, WorkDoneProgressReporter } from "vscode-languageserver";
import type { Editor } from "./editor.js";

/** How the editor can follow and cancel the request on whose behalf work is done. */
export interface RequestHandles {
  token: CancellationToken;
  progress: WorkDoneProgressReporter;
}

/** Runs long work under a progress bar. Cancelling either the bar or the request aborts it. */
export async function withProgress<Result>(
  editor: Editor,
  firstMessage: string,
  request: RequestHandles | undefined,
  work: (signal: AbortSignal, report: (message: string, share: number) => void) => Promise<Result>,
): Promise<Result> {
  const signals = request ? [signalOf(request.token)] : [];
  let progress = request?.progress;
  if (!progress || WorkDoneProgressReporter.isNullInstance(progress)) {
    const created = await editor.connection.window.createWorkDoneProgress().catch(() => undefined);
    if (created) signals.push(signalOf(created.token));
    progress = created;
  }
  const signal = AbortSignal.any(signals);

  let shown = "";
  progress?.begin("Ossicle", 0, firstMessage, true);
  try {
    const result = await work(signal, (message, share) => {
      const percentage = Math.floor(Math.min(1, Math.max(0, share)) * 100);
      if (shown !== `${percentage} ${message}`) progress?.report(percentage, message);
      shown = `${percentage} ${message}`;
    });
    signal.throwIfAborted();
    return result;
  } catch (error) {
    throw signal.aborted ? cancelled() : error;
  } finally {
    progress?.done();
  }
}

export function signalOf(token: CancellationToken): AbortSignal {
  if (token.isCancellationRequested) return AbortSignal.abort();
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

export function cancelled(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
}
