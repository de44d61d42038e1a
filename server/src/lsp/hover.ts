import { type Hover, type HoverParams, MarkupKind } from "vscode-languageserver";
import type { Span } from "../assistant.js";
import { toRange, touches } from "./positions.js";
import type { Session } from "./session.js";
import { suggestionsFor } from "./suggestions.js";

/** Over a finding, where each suggestion comes from. Over a drug, its generic name. */
export async function hover({ documents }: Session, { textDocument, position }: HoverParams): Promise<Hover | null> {
  const document = documents.get(textDocument.uri);
  if (!document) return null;
  const { version } = document.text;
  const offset = document.text.offsetAt(position);
  const findings = await document.findings();
  const { open } = await document.view();
  if (document.text.version !== version) return null;

  // Plain text, never Markdown, so that nothing from a document or a dictionary can become a link or an image.
  const show = (span: Span, lines: string[]): Hover => ({
    range: toRange(document.text, span),
    contents: { kind: MarkupKind.PlainText, value: lines.join("\n") },
  });

  const finding = findings.find((candidate) => touches(candidate, { start: offset, end: offset }));
  if (finding) {
    const lines = suggestionsFor(document, open, finding).map(
      ({ text, source, generic }) => `${text}${generic ? ` (generic name: ${generic})` : ""}, from ${source}`,
    );
    return lines.length > 0 ? show(finding, lines) : null;
  }
  const drug = open.genericNameAt(offset);
  if (!drug || drug.generic.toLowerCase() === drug.word.toLowerCase()) return null;
  return show(drug, [`${drug.word}: the generic name is ${drug.generic}.`]);
}
