import { setTimeout as sleep } from "node:timers/promises";
import { CodeAction, CodeActionKind, commands, languages, type TextDocument, workspace } from "vscode";

/**
 * While the cursor is in a commit box, `activeTextEditor` still names the document behind it. A code action does go to
 * whichever has the cursor, so this asks for one that does nothing, and sees where it is asked.
 */
export async function focusedCommitBox(): Promise<TextDocument | undefined> {
  const isCommitBox = ({ languageId }: TextDocument): boolean => languageId === "scminput";
  if (!workspace.textDocuments.some(isCommitBox)) return undefined;
  let tell: (focused?: TextDocument) => void;
  const asked = new Promise<TextDocument | undefined>((resolve) => (tell = resolve));
  const probe = languages.registerCodeActionsProvider(
    "*",
    {
      provideCodeActions(document, _range, { only }) {
        if (only?.value !== PROBE.value) return [];
        tell(document);
        return [new CodeAction("Ossicle", PROBE)];
      },
    },
    { providedCodeActionKinds: [PROBE] },
  );
  try {
    await commands.executeCommand("editor.action.codeAction", { kind: PROBE.value, apply: "first" });
    // The command returns before it has asked, and asks nobody where no editor has the cursor.
    const focused = await Promise.race([asked, sleep(LONGEST_WAIT_MS, undefined)]);
    return focused && isCommitBox(focused) ? focused : undefined;
  } finally {
    probe.dispose();
  }
}

const LONGEST_WAIT_MS = 2000;
const PROBE = CodeActionKind.Source.append("ossicleFocus");
