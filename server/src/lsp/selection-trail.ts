import type { Span } from "../assistant.js";
import { type Change, FollowedSelection } from "./followed-selection.js";

/**
 * A selection in its document and in that document's successors. To an editor, a document that is renamed, saved under
 * a new name or opened again is another one, which is known only by having the same text.
 */
export class SelectionTrail<Document extends { lineCount: number; getText(): string }> {
  private readonly selections = new Map<Document, FollowedSelection>();
  private readonly first: FollowedSelection;

  constructor(document: Document, span: Span) {
    this.first = FollowedSelection.of(document.getText(), span);
    this.selections.set(document, this.first);
  }

  /** In a document that is no known successor, the selection can be found only whole, and in one place. */
  in(document: Document): FollowedSelection {
    return this.selections.get(document) ?? this.first.after({ start: 0, end: Infinity, length: 0 });
  }

  /** Each change's offsets are into the text as the change before it left it. */
  edited(document: Document, changes: Change[]): void {
    const before = this.selections.get(document);
    if (!before) return;
    const after = changes.reduce((selection, change) => selection.after(change), before);
    this.selections.set(document, after);
  }

  /** Takes in a document that has just come to hold the text of one that is followed, and says whether it did. */
  adopt(document: Document): boolean {
    if (this.selections.has(document)) return false;
    const earlier = [...this.selections.keys()].findLast(
      (known) => known.lineCount === document.lineCount && known.getText() === document.getText(),
    );
    // Saving empties an untitled document, which makes no successor of the next empty one.
    if (!earlier?.getText()) return false;
    this.selections.set(document, this.in(earlier));
    return true;
  }
}
