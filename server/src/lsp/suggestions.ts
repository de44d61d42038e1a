import type { Finding, OpenDocument } from "../assistant.js";
import type { TrackedDocument } from "./tracked-document.js";

/** What quick-fixes and the hover offer for a finding, best first: by the sentence where the second pass has read it. */
export function suggestionsFor(document: TrackedDocument, open: OpenDocument, finding: Finding): Suggestion[] {
  if (finding.kind === "context") {
    const suggestions = document.misplaced.find(({ start }) => start === finding.start)?.suggestions ?? [];
    return suggestions.slice(0, MOST_SUGGESTIONS).map((text) => ({ text, source: "the sentence", isSafe: false }));
  }
  const { suggestions, fix } = open.advise(finding);
  const order = document.reordered.find(({ start }) => start === finding.start)?.suggestions ?? [];
  const rank = (text: string): number => (order.includes(text) ? order.indexOf(text) : order.length);
  return suggestions
    .toSorted((a, b) => rank(a.text) - rank(b.text))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ text, source, generic }, place) => ({
      text,
      source,
      generic: generic?.toLowerCase() === text.toLowerCase() ? undefined : generic,
      isSafe: place === 0 && text === fix,
    }));
}

export interface Suggestion {
  text: string;
  source: string;
  /** Where the suggestion is a drug's brand name. */
  generic?: string;
  /** An editor may apply it without showing the others. */
  isSafe: boolean;
}

const MOST_SUGGESTIONS = 6;
