import { basename } from "node:path";
import { URI } from "vscode-uri";
import { describeReview, requireRules, UserError } from "../assistant.js";
import { type RequestHandles, withProgress } from "./progress.js";
import type { Reviewed } from "./protocol.js";
import type { Session } from "./session.js";

/** Reviews the file as it is on the disk, under the settings that a text beside it would have. */
export async function reviewWordDocument(
  { assistant, configuration, editor }: Session,
  { uri, output }: { uri: string; output?: string },
  request: RequestHandles,
): Promise<Reviewed> {
  const path = fileOf(uri);
  const options = requireRules(basename(path), await configuration.optionsFor(uri));
  const review = await withProgress(editor, `Reviewing ${basename(path)}`, request, (signal, onProgress) =>
    // It may take minutes, in which the document on the screen goes first.
    assistant.review(path, { ...options, output: output && fileOf(output), urgency: "background", signal, onProgress }),
  );
  const { changes, comments, notices } = review;
  const message = [`${basename(review.output)}: ${describeReview(review)}`, ...notices].join(" ");
  return { uri: URI.file(review.output).toString(), changes, comments, message };
}

function fileOf(uri: string): string {
  const { scheme, fsPath } = URI.parse(uri);
  if (scheme !== "file") throw new UserError("Only a file on a disk can be reviewed, or hold a review.");
  return fsPath;
}
