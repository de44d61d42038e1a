import { CodeAction, CodeActionKind, commands, languages, type TextDocument, workspace } from "vscode";

/**
 * While the cursor is in a commit box, `activeTextEditor` still names the document behind it. A code action does go to
 * whichever has the cursor, so this asks for one that does nothing, and sees where it is asked.
 */
export async function focusedCommitBox(): Promise<TextDocument | undefined> {
  const isCommitBox = ({ languageId }: TextDocument): boolean => languageId === "scminput";
  if (!workspace.textDocuments.some(isCommitBox)) return undefined;
  let focused: TextDocument | undefined;
  const probe = languages.registerCodeActionsProvider(
    "*",
    {
      provideCodeActions(document, _range, { only }) {
        if (only?.value !== PROBE.value) return [];
        focused = document;
        return [new CodeAction("Ossicle", PROBE)];
      },
    },
    { providedCodeActionKinds: [PROBE] },
  );
  try {
    await commands.executeCommand("editor.action.codeAction", { kind: PROBE.value, apply: "first" });
  } finally {
    probe.dispose();
  }
  return focused && isCommitBox(focused) ? focused : undefined;
}

const PROBE = CodeActionKind.Source.append("ossicleFocus");
