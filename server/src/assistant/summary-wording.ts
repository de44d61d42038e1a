import type { Quotation } from "./summarize-text.js";

/** Every front end says this with every summary, so that no lack of quotations reads as a lack of danger. */
export const SUMMARY_CAUTION =
  "A model wrote or chose the summary, and chose what to quote. It can miss something urgent, so read the text itself.";

export function warningsIn(quotations: Quotation[]): Quotation[] {
  return quotations.filter(({ reason }) => reason === "warning");
}

/** On one line, and without markup. */
export function quotedWords({ text, plain }: Quotation): string {
  return (plain ?? text).replace(/\s+/g, " ");
}

export function labelledQuotation(quotation: Quotation): string {
  const { reason } = quotation;
  return `${reason === "warning" ? "Warning" : `Left out (${reason})`}: "${quotedWords(quotation)}"`;
}

/** A summary as it is copied or put into a document. A paragraph each, since markup runs mere lines together. */
export function summaryWithWarnings(summary: string, warnings: Quotation[]): string {
  return [summary, ...warnings.map(labelledQuotation)].join("\n\n");
}

/** What is asked before a summary takes the place of a text that has warnings. */
export function erasureQuestion({ length }: Quotation[]): string {
  return `Replacing the selection would erase ${length === 1 ? "a warning" : `${length} warnings`}.`;
}
