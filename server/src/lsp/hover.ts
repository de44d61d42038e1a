import { type Hover, type HoverParams, MarkupKind } from "vscode-languageserver";
import type { Span } from "../assistant.js";
import { toRange } from "./positions.js";
import type { Session } from "./session.js";

/** Over a finding, where each suggestion comes from. Over an abbreviation, its long form. Over a drug, its generic name. */
export async function hover({ documents }: Session, { textDocument, position }: HoverParams): Promise<Hover | null> {
  const document = documents.get(textDocument.uri);
  if (!document) return null;
  const { version } = document.text;
  const offset = document.text.offsetAt(position);
  const { open } = await document.view();
  open.focus();
  const findings = await open.check({ span: { start: offset, end: offset } });
  const abbreviation = await open.abbreviations.at(offset);
  if (document.text.version !== version) return null;

  // Plain text, never Markdown, so that nothing from a document or a dictionary can become a link or an image.
  const show = (span: Span, lines: string[]): Hover => ({
    range: toRange(document.text, span),
    contents: { kind: MarkupKind.PlainText, value: lines.join("\n") },
  });

  if (abbreviation)
    return show(
      abbreviation,
      abbreviation.meanings.map(({ short, long }) => `${short}: ${long}`),
    );
  const finding = findings.find(({ suggestions }) => suggestions.some(({ source }) => source));
  if (finding) {
    const lines = finding.suggestions.map(
      ({ text, source, generic }) => `${text}${generic ? ` (generic name: ${generic})` : ""}, from ${source}`,
    );
    return show(finding, lines);
  }
  const drug = open.genericNameAt(offset);
  if (!drug || drug.generic.toLowerCase() === drug.word.toLowerCase()) return null;
  return show(drug, [`${drug.word}: the generic name is ${drug.generic}.`]);
}
