import { type CodeAction, CodeActionKind, type CodeActionParams, CodeActionTriggerKind } from "vscode-languageserver";
import type { Finding, WordScope } from "../assistant.js";
import { toDiagnostic } from "./diagnostics.js";
import { toSpan, toTextEdit, touches } from "./positions.js";
import { COMMANDS, FIX_ALL_KIND } from "./protocol.js";
import type { SelectionResults } from "./selection-results.js";
import type { Session } from "./session.js";
import { suggestionsFor } from "./suggestions.js";
import type { TrackedDocument } from "./tracked-document.js";

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL_KIND, CodeActionKind.RefactorRewrite];

export async function codeActions(
  session: Session,
  results: SelectionResults,
  { textDocument, range, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const { editor, documents } = session;
  const isAskedFor = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? false;
  const isWanted = (kind: string): boolean => !context.only?.length || isAskedFor(kind);
  const document = documents.get(textDocument.uri);
  if (!document || !CODE_ACTION_KINDS.some(isWanted)) return [];

  const { version } = document.text;
  const span = toSpan(document.text, range);
  const actions: CodeAction[] = [];
  if (isWanted(CodeActionKind.QuickFix) || isWanted(FIX_ALL_KIND)) {
    const here = (await document.findings()).filter((finding) => touches(finding, span));
    if (document.text.version !== version) return [];
    if (isWanted(CodeActionKind.QuickFix)) {
      for (const finding of here.slice(0, MOST_FINDINGS))
        actions.push(...(await quickFixes(session, document, finding)));
    }
    // Fix-all reads the whole document, which is too much for each move of the cursor, or for a menu that hides it.
    const isInMenu = !editor.extension && context.triggerKind !== CodeActionTriggerKind.Automatic && here.length > 0;
    if (isAskedFor(FIX_ALL_KIND) || (isWanted(FIX_ALL_KIND) && isInMenu)) actions.push(...(await fixAll(document)));
  }
  if (isWanted(CodeActionKind.RefactorRewrite) && !editor.extension)
    actions.push(...results.actionsFor(document, span));
  return document.text.version === version ? actions : [];
}

async function quickFixes({ folders }: Session, document: TrackedDocument, finding: Finding): Promise<CodeAction[]> {
  const { open, settings } = await document.view();
  const { uri } = document.text;
  const shared = { kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(document, finding, settings)] };

  const changes = suggestionsFor(document, open, finding).map(({ text, generic, isSafe }) => ({
    ...shared,
    title: `Change to "${text}"${generic ? ` (${generic})` : ""}`,
    // "Auto Fix" applies a preferred action unseen, so a choice between drugs must never have one.
    isPreferred: isSafe,
    edit: { changes: { [uri]: [toTextEdit(document.text, { ...finding, text })] } },
  }));

  const scopes: WordScope[] = folders.rootOf(uri) === undefined ? ["user"] : ["workspace", "user"];
  const additions = scopes.map((scope) => {
    const title = `Add "${finding.word}" to the ${scope} word list`;
    const command = { title, command: COMMANDS.addWord, arguments: [{ uri, word: finding.word, scope }] };
    return { ...shared, title, command };
  });
  return [...changes, ...additions];
}

async function fixAll(document: TrackedDocument): Promise<CodeAction[]> {
  const { open, settings } = await document.view();
  const fixes = settings.spelling ? await open.fixes() : [];
  if (fixes.length === 0) return [];
  const edits = fixes.map((fix) => toTextEdit(document.text, fix));
  const title = `Fix all clear misspellings (${fixes.length})`;
  return [{ title, kind: FIX_ALL_KIND, edit: { changes: { [document.text.uri]: edits } } }];
}

/** With a whole document selected, a menu of every finding's fixes would be slow to make and of no use. */
const MOST_FINDINGS = 20;
