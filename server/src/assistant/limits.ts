import { TooLargeError, type UserError } from "../user-error.js";

export { MAX_DOCUMENT_BYTES as DOCUMENT_LIMIT_BYTES } from "../prose/document.js";

/** Of the selection as it is typed, markup included. */
export const SUMMARY_LIMIT_CHARACTERS = 20_000;

export function documentTooLarge(name: string): UserError {
  return new TooLargeError(
    `${name} is past the limit of 20 MB for a document, and was not checked. Split it into parts.`,
  );
}

export function summaryTooLong(name: string): UserError {
  return new TooLargeError(`${name} is past the limit of 20,000 characters for a summary. Summarize a shorter part.`);
}

/** Line ends are the system's choice and not the writer's, so they must not tip a text over the limit. */
export function isTooLongToSummarize(text: string): boolean {
  return text.length > 2 * SUMMARY_LIMIT_CHARACTERS || text.replaceAll("\r\n", "\n").length > SUMMARY_LIMIT_CHARACTERS;
}
