import { UserError } from "../user-error.js";

/** 20 MB by the larger reading of the unit, so that no file that a file manager shows as 20 MB is refused. */
export const DOCUMENT_LIMIT_BYTES = 20 * 1024 * 1024;
export const SUMMARY_LIMIT_CHARACTERS = 20_000;

export function documentTooLarge(name: string): UserError {
  return new UserError(`${name} is past the limit of 20 MB for a document, and was not checked. Split it into parts.`);
}

export function summaryTooLong(name: string): UserError {
  return new UserError(`${name} is past the limit of 20,000 characters for a summary. Summarize a shorter part.`);
}
