import type { QuickPickItem } from "vscode";
import { formatPercent, type SearchAnswer } from "../server/src/lsp/protocol.js";

export type ResultItem = QuickPickItem & { text: string };

/** A row that only says something. */
export function remark(message: string): QuickPickItem {
  return { label: `$(info) ${message.replaceAll("$(", "\\$(")}`, alwaysShow: true };
}

/** A notice comes first, so that Enter alone puts in no word. The bars line up, whatever the words' lengths. */
export function resultItems({ results, notice }: SearchAnswer): (ResultItem | QuickPickItem)[] {
  const words = results.map(({ text, probability }) => {
    const filled = Math.round(probability * BAR_CELLS);
    return {
      text,
      // Unescaped, `$(name)` would be drawn as an icon.
      label: `${"█".repeat(filled)}${"░".repeat(BAR_CELLS - filled)}\u2003${text.replaceAll("$(", "\\$(")}`,
      description: formatPercent(probability),
      alwaysShow: true,
    };
  });
  if (notice) return [...notice.split(/(?<=\.) /).map(remark), ...words];
  return words.length > 0 ? words : [remark("No word fits here.")];
}

const BAR_CELLS = 12;
