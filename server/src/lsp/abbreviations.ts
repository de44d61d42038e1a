import type { Location, Position, ReferenceParams, TextDocumentPositionParams } from "vscode-languageserver";
import { type OpenDocument, type Span, UserError } from "../assistant.js";
import { toRange, toTextEdit } from "./positions.js";
import type { Session } from "./session.js";

/** Go to Definition leads to the nearest definition before the abbreviation, and else to the first. */
export function definition(
  session: Session,
  params: TextDocumentPositionParams,
  signal: AbortSignal,
): Promise<Location[]> {
  return locate(session, params, async (open, offset) => {
    return (await open.abbreviations.at(offset, { signal }))?.definitions.slice(0, 1) ?? [];
  });
}

export function references(session: Session, params: ReferenceParams, signal: AbortSignal): Promise<Location[]> {
  return locate(session, params, async (open, offset) => {
    const places = await open.abbreviations.references(offset, { signal });
    return places.filter(({ isDefinition }) => params.context.includeDeclaration || !isDefinition);
  });
}

/** Puts the list in as a paragraph of its own, on the line of `position` if that is empty, and else below it. */
export async function insertAbbreviationList(
  { documents, editor }: Session,
  { uri, position }: { uri: string; position: Position },
): Promise<null> {
  const document = documents.get(uri);
  if (!document) throw new UserError("The document is not open.");
  const { version } = document.text;
  const list = await (await document.view()).open.abbreviations.list();
  if (!list) throw new UserError('The document defines no abbreviation, such as "heart failure (HF)".');

  const text = document.text.getText();
  const lineStart = document.text.offsetAt({ line: position.line, character: 0 });
  const end = lineStart + text.slice(lineStart).search(/[\r\n]|$/);
  const lineEndsIn = (space: string): number => space.match(/\r\n?|\n/g)?.length ?? 0;
  const gap = (space: string, isEdge: boolean): string =>
    isEdge ? "" : "\n".repeat(Math.max(0, 2 - lineEndsIn(space)));
  const [before, after] = [text.slice(0, end), text.slice(end)];
  const paragraph =
    gap(before.slice(before.trimEnd().length), !before.trim()) + list + gap(/^\s*/.exec(after)![0], !after.trim());
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const edits = [toTextEdit(document.text, { start: end, end, text: paragraph.replaceAll("\n", lineEnd) })];
  const edit = editor.capabilities.workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
    : { changes: { [uri]: edits } };
  const isCurrent = document.text.version === version;
  if (isCurrent && (await editor.connection.workspace.applyEdit({ label: "Insert abbreviations", edit })).applied)
    return null;
  throw new UserError("The text has changed meanwhile, so the list was not inserted.");
}

async function locate(
  { documents }: Session,
  { textDocument: { uri }, position }: TextDocumentPositionParams,
  find: (open: OpenDocument, offset: number) => Promise<Span[]>,
): Promise<Location[]> {
  const document = documents.get(uri);
  if (!document) return [];
  const { version } = document.text;
  const offset = document.text.offsetAt(position);
  const places = await find((await document.view()).open, offset);
  return document.text.version === version ? places.map((span) => ({ uri, range: toRange(document.text, span) })) : [];
}
