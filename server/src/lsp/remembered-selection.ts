import type { Span } from "../assistant.js";

export type Edit = Span & { text: string };

/**
 * A selection that is found again after slow work, however the document has been edited meanwhile.
 * The extension shares it with the server, so that every editor places a result by the same rules.
 */
export class RememberedSelection {
  readonly span: Span;
  private readonly selected: string;
  private readonly wasUnique: boolean;

  constructor(text: string, { start, end }: Span) {
    // A selection of whole lines ends in a line break, which a replacement must leave in place.
    const untrimmed = text.slice(start, end);
    this.selected = untrimmed.trim();
    const first = start + untrimmed.indexOf(this.selected);
    this.span = { start: first, end: first + this.selected.length };
    this.wasUnique = onlyPlaceOf(this.selected, text) !== undefined;
  }

  /** Nothing, where the selected text has been edited or can no longer be told from a copy of it. */
  replacement(text: string, result: string): Edit | undefined {
    const span = this.locate(text);
    return span && { ...span, text: result };
  }

  private locate(text: string): Span | undefined {
    if (text.startsWith(this.selected, this.span.start)) return this.span;
    const start = this.wasUnique ? onlyPlaceOf(this.selected, text) : undefined;
    return start === undefined ? undefined : { start, end: start + this.selected.length };
  }
}

function onlyPlaceOf(part: string, text: string): number | undefined {
  const first = text.indexOf(part);
  return first >= 0 && !text.includes(part, first + 1) ? first : undefined;
}
