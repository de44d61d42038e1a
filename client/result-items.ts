import type { QuickPickItem } from "vscode";
import { formatPercent, type SearchResult } from "../server/src/lsp/protocol.js";

export type ResultItem = QuickPickItem & { text: string };

/** The bar comes first, so that the bars line up whatever the words' lengths. */
export function resultItems(results: SearchResult[]): ResultItem[] {
  return results.map(({ text, probability }) => {
    const filled = Math.round(probability * BAR_CELLS);
    return {
      text,
      // Unescaped, `$(name)` would be drawn as an icon.
      label: `${"█".repeat(filled)}${"░".repeat(BAR_CELLS - filled)}\u2003${text.replaceAll("$(", "\\$(")}`,
      description: formatPercent(probability),
      alwaysShow: true,
    };
  });
}

const BAR_CELLS = 12;
