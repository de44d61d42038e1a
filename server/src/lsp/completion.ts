import {
  type CancellationToken,
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type CompletionParams,
  CompletionTriggerKind,
  type Range,
} from "vscode-languageserver";
import { UserError, type Wildcard } from "../assistant.js";
import { toRange } from "./positions.js";
import { signalOf } from "./progress.js";
import { COMPLETION_READY_NOTIFICATION, type CompletionReady, formatPercent, type SearchResult } from "./protocol.js";
import type { Session } from "./session.js";

/** Words for a wildcard. An editor awaits all its providers together, so this never waits for a download or a load. */
export class WildcardCompletion {
  private latest = new AbortController();
  private waitingForModels?: CompletionReady;

  constructor(private readonly session: Session) {}

  async complete(
    { textDocument, position, context }: CompletionParams,
    token: CancellationToken,
  ): Promise<CompletionList> {
    const { assistant, documents, models } = this.session;
    this.latest.abort();
    this.latest = new AbortController();
    const signal = AbortSignal.any([this.latest.signal, signalOf(token)]);

    const document = documents.get(textDocument.uri);
    if (!document) return NO_WILDCARD;
    const text = document.text.getText();
    const offset = document.text.offsetAt(position);
    const asked = context?.triggerKind === CompletionTriggerKind.Invoked;
    const { open, settings } = await document.view(text);
    const wildcard = open.wildcardAt(offset, asked);
    const isTyped = context?.triggerKind === CompletionTriggerKind.TriggerCharacter;
    if (!wildcard || (!settings.wildcards && isTyped)) return NO_WILDCARD;

    if (!assistant.isWarm("search")) {
      const { runtimeProblem } = assistant.status();
      if (runtimeProblem) throw new UserError(runtimeProblem);
      if (!models.isInstalled("search")) {
        models.offer("search");
        return NO_WILDCARD;
      }
      this.warmUp({ uri: textDocument.uri, position, asked });
      return ASK_AGAIN;
    }

    const range = toRange(document.text, wildcard.span);
    try {
      const results = await open.complete(wildcard, { top: settings.searchResults, signal });
      // Typing on leaves the answer good, since the editor narrows it. Any edit before the cursor does not.
      if (signal.aborted || !document.text.getText().startsWith(text.slice(0, offset))) return ASK_AGAIN;
      // Further letters can bring up words that were not among the first, but only after a star that stands alone.
      const isIncomplete = !asked || !/\p{L}/u.test(wildcard.typed);
      return { isIncomplete, items: results.map((result, rank) => toItem(wildcard, range, result, rank)) };
    } catch (error) {
      if (signal.aborted) return ASK_AGAIN;
      throw error;
    }
  }

  private warmUp(waiting: CompletionReady): void {
    const { assistant, editor, models } = this.session;
    const isWarming = this.waitingForModels !== undefined;
    this.waitingForModels = waiting;
    if (isWarming) return;
    models
      .watch(assistant.warm("search"))
      .then(async () => {
        if (editor.extension)
          await editor.connection.sendNotification(COMPLETION_READY_NOTIFICATION, this.waitingForModels);
      })
      .catch((error) => editor.reportFailure(error))
      .finally(() => (this.waitingForModels = undefined));
  }
}

function toItem({ typed, narrowing }: Wildcard, range: Range, result: SearchResult, rank: number): CompletionItem {
  const operator = typed.slice(0, typed.length - narrowing.length);
  return {
    label: result.text,
    kind: CompletionItemKind.Text,
    detail: formatPercent(result.probability),
    sortText: String(rank).padStart(3, "0"),
    preselect: rank === 0,
    // An editor hides an item that does not match what it replaces. Without the words' own spaces, a typed space
    // closes the list, so that Enter is a new line again.
    filterText: operator + result.text.replaceAll(" ", ""),
    textEdit: { range, newText: result.text },
  };
}

export const NO_WILDCARD: CompletionList = { isIncomplete: false, items: [] };
const ASK_AGAIN: CompletionList = { isIncomplete: true, items: [] };
