import { changedSpan } from "../prose/changed-span.js";
import type { Block } from "../prose/document.js";
import { type Span, touches } from "../prose/span.js";

/** An edit within one block. Most keystrokes only move what a document rule has gathered, and so change no verdict. */
export class BlockEdit {
  /** Undefined where more than one block differs. */
  static between(earlier: Block[], later: Block[]): BlockEdit | undefined {
    if (earlier.length !== later.length) return undefined;
    const differs = (block: Block, index: number): boolean => block.reading !== later[index].reading;
    const index = earlier.findIndex(differs);
    return index >= 0 && index === earlier.findLastIndex(differs)
      ? new BlockEdit(earlier[index], later[index])
      : undefined;
  }

  private readonly inText: Change;
  private readonly inDocument: Change;

  private constructor(
    readonly before: Block,
    readonly after: Block,
  ) {
    this.inText = changeOf(before.reading.prose, after.reading.prose, 0);
    this.inDocument = changeOf(before.reading.source, after.reading.source, before.start);
  }

  /** Whether the block's facts are what they were, but for offsets that have moved with the text. */
  keeps(earlier: unknown, later: unknown, name = ""): boolean {
    if (typeof earlier === "number" && OFFSET.test(name)) {
      const { start, end, shift } = this.inText;
      return (earlier <= start && later === earlier) || (earlier >= end && later === earlier + shift);
    }
    if (earlier === later) return true;
    if (typeof earlier === "function" && typeof later === "function") return this.keeps(earlier(), later());
    if (earlier instanceof Map && later instanceof Map) return this.keeps([...earlier], [...later]);
    if (!earlier || !later || typeof earlier !== "object" || typeof later !== "object") return false;
    const [names, one, other] = [Object.keys(earlier), earlier as Fields, later as Fields];
    return (
      names.length === Object.keys(later).length && names.every((name) => this.keeps(one[name], other[name], name))
    );
  }

  touches(place: Span): boolean {
    return touches(place, this.inDocument);
  }

  /** How far a place in the document, which the edit does not touch, has moved. */
  shiftOf(place: Span): number {
    return place.start > this.inDocument.end ? this.inDocument.shift : 0;
  }
}

interface Change extends Span {
  shift: number;
}

type Fields = Record<string, unknown>;

const OFFSET = /^(?:start|end)$|Start$/;

function changeOf(earlier: string, later: string, offset: number): Change {
  const { start, end } = changedSpan(earlier, later);
  return { start: offset + start, end: offset + end, shift: later.length - earlier.length };
}
