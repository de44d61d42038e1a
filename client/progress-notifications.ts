import { type Progress, ProgressLocation, window } from "vscode";
import type { Middleware, ProgressToken } from "vscode-languageclient/node";

/** Shows the server's progress with a Cancel button. The language client would put it in the status bar, with none. */
export class ProgressNotifications {
  private readonly shown = new Map<ProgressToken, Bar>();

  constructor(private readonly cancel: (token: ProgressToken) => void) {}

  readonly handleWorkDoneProgress: Middleware["handleWorkDoneProgress"] = (token, step, next) => {
    if (step.kind === "end") {
      this.shown.get(token)?.close();
      this.shown.delete(token);
      return next(token, step);
    }
    if (step.kind === "begin") this.open(token, step.title);
    const bar = this.shown.get(token);
    if (!bar) return;
    const percentage = step.percentage ?? bar.percentage;
    bar.progress.report({ message: step.message, increment: percentage - bar.percentage });
    bar.percentage = percentage;
  };

  /** A server that has stopped will end none of them. */
  closeAll(): void {
    for (const bar of this.shown.values()) bar.close();
    this.shown.clear();
  }

  private open(token: ProgressToken, title: string): void {
    void window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      (progress, cancellation) => {
        cancellation.onCancellationRequested(() => this.cancel(token));
        return new Promise<void>((close) => this.shown.set(token, { progress, percentage: 0, close }));
      },
    );
  }
}

interface Bar {
  progress: Progress<{ message?: string; increment?: number }>;
  percentage: number;
  close: () => void;
}
