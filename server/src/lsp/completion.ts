import {
  type CancellationToken,
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type CompletionParams,
  CompletionTriggerKind,
  type Range,
} from "vscode-languageserver";
import type { Wildcard } from "../assistant.js";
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
    const { assistant, documents, editor, models } = this.session;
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
    if (!wildcard || (!settings.wildcards && !asked)) return NO_WILDCARD;
    const range = toRange(document.text, wildcard.span);
    const remark = (message: string): CompletionItem =>
      toRemark(wildcard, range, text.slice(wildcard.span.start, wildcard.span.end), message);
    // Where we give a writer who asked no item, VS Code lists the document's own words as if they were ours.
    const orRemark = (list: CompletionList, message: string): CompletionList =>
      asked && editor.extension ? { ...list, items: [remark(message)] } : list;

    if (!assistant.isWarm("search")) {
      const { runtimeProblem } = assistant.status();
      if (runtimeProblem) {
        editor.warnOnce(runtimeProblem);
        return orRemark(NO_WILDCARD, runtimeProblem);
      }
      if (!models.isInstalled("search")) {
        models.offer("search");
        return orRemark(NO_WILDCARD, "The search models are not installed. Run Ossicle: Install Models.");
      }
      this.warmUp({ uri: textDocument.uri, position, asked });
      return orRemark(ASK_AGAIN, "The search models are loading…");
    }

    try {
      const { results, notice } = await open.complete(wildcard, { top: settings.searchResults, signal });
      models.offerOptional();
      // Typing on leaves the answer good, since the editor narrows it. Any edit before the cursor does not.
      if (signal.aborted || !document.text.getText().startsWith(text.slice(0, offset))) return ASK_AGAIN;
      // Further letters can bring up words that were not among the first, but only after a star that opens a list unasked.
      const isIncomplete = !asked || (settings.wildcards && open.wildcardAt(offset, false)?.narrowing === "");
      if (results.length === 0 && !notice) return orRemark({ isIncomplete, items: [] }, "No word fits here.");
      const words = results.map((result, rank) => toItem(wildcard, range, result, notice ? rank + 1 : rank));
      return { isIncomplete, items: notice ? [remark(notice), ...words] : words };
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
  const rest = result.text.toLowerCase().startsWith(narrowing) ? result.text.slice(narrowing.length) : result.text;
  return {
    label: result.text,
    kind: CompletionItemKind.Text,
    detail: formatPercent(result.probability),
    sortText: String(rank).padStart(3, "0"),
    preselect: rank === 0,
    // An editor hides an item that does not match what it replaces. Without the words' own spaces, a typed space
    // closes the list, so that Enter is a new line again.
    filterText: typed + rest.replaceAll(" ", ""),
    textEdit: { range, newText: result.text },
  };
}

/** A message at the head of the list. Accepting it leaves the text as it is. */
function toRemark({ typed }: Wildcard, range: Range, newText: string, message: string): CompletionItem {
  return {
    label: message.split(/(?<=\.) /)[0],
    kind: CompletionItemKind.Event,
    documentation: message,
    sortText: "000",
    preselect: true,
    filterText: typed,
    textEdit: { range, newText },
  };
}

export const NO_WILDCARD: CompletionList = { isIncomplete: false, items: [] };
const ASK_AGAIN: CompletionList = { isIncomplete: true, items: [] };
