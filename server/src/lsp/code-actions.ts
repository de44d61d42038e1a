import { type CodeAction, CodeActionKind, type CodeActionParams, CodeActionTriggerKind } from "vscode-languageserver";
import { describeWordsLeft, FAMILIES, type Finding, ruleById, UserError, type WordScope } from "../assistant.js";
import { toDiagnostic } from "./diagnostics.js";
import { toSpan, toTextEdit } from "./positions.js";
import { COMMANDS, FIX_ALL_KIND, type PlannedFixes, SWITCH_OFF_COMMAND } from "./protocol.js";
import type { SelectionResults } from "./selection-results.js";
import type { Session } from "./session.js";
import type { TrackedDocument } from "./tracked-document.js";

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL_KIND, CodeActionKind.RefactorRewrite];

export async function codeActions(
  session: Session,
  results: SelectionResults,
  { textDocument, range, context }: CodeActionParams,
  signal: AbortSignal,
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
    const { open } = await document.view();
    open.focus();
    const needsMenu = isWanted(CodeActionKind.QuickFix);
    const here = needsMenu ? await open.check({ span, most: MOST_FINDINGS, signal }) : [];
    if (document.text.version !== version) return [];
    actions.push(...here.flatMap((finding) => quickFixes(session, document, finding)));
    // Fix-all reads the whole document, which is too much for each move of the cursor, or for a menu that hides it.
    const isInMenu = !editor.extension && context.triggerKind !== CodeActionTriggerKind.Automatic && here.length > 0;
    if (isAskedFor(FIX_ALL_KIND) || (isWanted(FIX_ALL_KIND) && isInMenu))
      actions.push(...(await fixAll(document, signal)));
  }
  if (isWanted(CodeActionKind.RefactorRewrite) && !editor.extension)
    actions.push(...results.actionsFor(document, span));
  return document.text.version === version ? actions : [];
}

function quickFixes({ editor, folders }: Session, document: TrackedDocument, finding: Finding): CodeAction[] {
  const { uri } = document.text;
  const { word, rule } = finding;
  const shared = { kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(document, finding)] };
  const running = (title: string, command: string, argument: object): CodeAction => ({
    ...shared,
    title,
    command: { title, command, arguments: [argument] },
  });

  const actions = finding.suggestions.map(({ text, title, generic }, place): CodeAction => ({
    ...shared,
    title: title ?? `Change to "${text}"${generic ? ` (${generic})` : ""}`,
    // "Auto Fix" applies a preferred action unseen, so a choice between drugs must never have one.
    isPreferred: place === 0 && text === finding.fix,
    edit: { changes: { [uri]: [toTextEdit(document.text, { ...finding, text })] } },
  }));

  const scopes: WordScope[] = folders.wordListFolderOf(uri) === undefined ? ["user"] : ["workspace", "user"];
  for (const scope of ruleById(rule).flagsWords ? scopes : []) {
    actions.push(running(`Add "${word}" to the ${scope} word list`, COMMANDS.addWord, { uri, word, scope }));
  }
  // Spelling is not offered, since one wrong click would silence nearly everything.
  if (editor.extension && FAMILIES[finding.kind].runs !== "everywhere") {
    actions.push(running(`Switch off the rule ${rule}`, SWITCH_OFF_COMMAND, { uri, rule }));
  }
  return actions;
}

export async function planFixes(document: TrackedDocument, signal: AbortSignal): Promise<PlannedFixes> {
  // The file may have meant to accept these words, or to leave this document alone.
  const problem = await document.configurationProblem();
  if (problem) throw new UserError(`Nothing is fixed automatically until this is mended. ${problem.message}`);
  const { version } = document.text;
  const { open } = await document.view();
  const work = { signal: AbortSignal.any([signal, document.closed]) };
  const { fixes, wordsLeft } = await open.fixPlan(work).catch((error) => {
    if (document.closed.aborted) return { fixes: [], wordsLeft: 0 };
    throw error;
  });
  return { version, edits: fixes.map((fix) => toTextEdit(document.text, fix)), wordsLeft };
}

/** It also runs on save, so it asks nothing, and is one edit. */
async function fixAll(document: TrackedDocument, signal: AbortSignal): Promise<CodeAction[]> {
  const { edits, wordsLeft } = await planFixes(document, signal);
  if (edits.length === 0) return [];
  const title = `Fix all clear misspellings (${edits.length})${wordsLeft > 0 ? `; ${describeWordsLeft(wordsLeft)}` : ""}`;
  return [{ title, kind: FIX_ALL_KIND, edit: { changes: { [document.text.uri]: edits } } }];
}

/** With a whole document selected, a menu of every finding's fixes would be slow to make and of no use. */
const MOST_FINDINGS = 20;
