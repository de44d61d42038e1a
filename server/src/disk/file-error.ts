import { constants } from "node:os";
import { getSystemErrorMap } from "node:util";
import { UserError } from "../user-error.js";

/** A failure whose message names its file. */
export class FileError extends UserError {}

/** Puts the operating system's words for a failure behind ours. Other errors pass as they are. */
export function explainFileError(error: unknown, failure: string): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  // libuv has no words for some failures, a full quota among them.
  const cause =
    getSystemErrorMap().get(errno)?.[1] ?? (errno === -constants.errno.EDQUOT ? "disk quota exceeded" : code);
  return new FileError(`${failure}: ${cause}.`);
}
