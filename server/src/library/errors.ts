import { InferenceError, ModelsUnavailableError, TooLargeError, UserError } from "../assistant.js";
import { FileError } from "../disk/file-error.js";
import type { ErrorCode, OssicleError } from "./api.js";

export function failure(code: ErrorCode, message: string, options?: ErrorOptions): OssicleError {
  const error = new (code === "OSSICLE_INVALID_ARGUMENT" ? TypeError : Error)(message, options);
  return Object.assign(error, { code }, code === "ABORT_ERR" && { name: "AbortError" });
}

/** A fault in Ossicle itself passes as it is, with no code. */
export function withCode(error: unknown, otherwise: ErrorCode): unknown {
  if (!(error instanceof UserError)) return error;
  return failure(CODES.find(([kind]) => error instanceof kind)?.[1] ?? otherwise, error.message, { cause: error });
}

const CODES: [typeof UserError, ErrorCode][] = [
  [TooLargeError, "OSSICLE_TOO_LARGE"],
  [FileError, "OSSICLE_FILE_UNREADABLE"],
  [ModelsUnavailableError, "OSSICLE_MODELS_UNAVAILABLE"],
  [InferenceError, "OSSICLE_MODEL_FAILED"],
];
