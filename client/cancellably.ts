import { type CancellationToken, CancellationTokenSource, ProgressLocation, window } from "vscode";

/** Work that takes long enough to notice gets a notification, with a button that cancels it. */
export async function cancellably<Result>(
  title: string,
  work: (token: CancellationToken) => Promise<Result>,
): Promise<Result> {
  const source = new CancellationTokenSource();
  const working = work(source.token);
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  const timer = setTimeout(() => {
    void window.withProgress(options, (_progress, token) => {
      token.onCancellationRequested(() => source.cancel());
      return working.catch(() => undefined);
    });
  }, NOTICEABLE_MS);
  try {
    return await working;
  } finally {
    clearTimeout(timer);
    source.dispose();
  }
}

const NOTICEABLE_MS = 1000;
