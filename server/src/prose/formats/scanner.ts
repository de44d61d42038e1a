import type { Markup } from "../markup.js";

/** A construct of a format: a global pattern that finds where it starts, and what to mark there. */
export type ScanRule = [pattern: RegExp, action: (match: Match, scanner: Scanner) => void];

export interface Match {
  start: number;
  end: number;
  /** The whole match, then its groups. */
  groups: string[];
}

/**
 * Reads the formats that have no parser fit for the job: one that is quick, gives offsets, and takes half-typed text.
 * The leftmost rule fires, or the first of those that tie. It does not recurse, so nesting cannot exhaust the stack.
 */
export class Scanner {
  /** Where scanning goes on. It is the end of the match unless the action moves it. */
  position = 0;
  state = "";
  private readonly claimed: Uint8Array;
  private partners: Map<number, number> | undefined;

  constructor(
    readonly text: string,
    readonly markup: Markup,
  ) {
    this.claimed = new Uint8Array(text.length);
  }

  run(rules: ScanRule[]): string {
    const upcoming: (RegExpExecArray | null | undefined)[] = [];
    for (;;) {
      let first: RegExpExecArray | undefined;
      let action: ScanRule[1] | undefined;
      for (let index = 0; index < rules.length; index++) {
        let match = upcoming[index];
        if (match === undefined || (match && match.index < this.position)) {
          rules[index][0].lastIndex = this.position;
          match = upcoming[index] = rules[index][0].exec(this.text);
        }
        if (match && (!first || match.index < first.index)) [first, action] = [match, rules[index][1]];
      }
      if (!first || !action) return this.state;
      const start = first.index;
      if (!this.claimed[start]) action({ start, end: (this.position = start + first[0].length), groups: first }, this);
      this.position = Math.max(this.position, start + 1);
    }
  }

  /** Marks the closer of a construct whose inside is still to be scanned, so that no rule takes it for an opener. */
  claim(start: number, end: number, text = ""): void {
    this.markup.replace(start, end, text);
    this.claimed.fill(1, start, end);
  }

  /** What a sticky pattern matches at the position, which then moves past it. */
  take(pattern: RegExp): string {
    pattern.lastIndex = this.position;
    const taken = pattern.exec(this.text)?.[0] ?? "";
    this.position += taken.length;
    return taken;
  }

  /** Moves past `closer`. Without one the rest of the block is inside, and `reopener` is carried to the next. */
  skipPast(closer: string | RegExp, reopener: string): number {
    const rest = this.text.slice(this.position);
    const match = typeof closer === "string" ? { index: rest.indexOf(closer), 0: closer } : closer.exec(rest);
    if (match && match.index >= 0) return (this.position += match.index + match[0].length);
    this.state = reopener;
    return (this.position = this.text.length);
  }

  /** The offset of the bracket that closes the one at `offset`. Each kind is paired by itself, in one pass. */
  closerOf(offset: number): number | undefined {
    if (!this.partners) {
      this.partners = new Map();
      const open: number[][] = [[], [], []];
      for (const { index, 0: bracket } of this.text.matchAll(/\\.|[[\]{}()]/g)) {
        const kind = "{[(}])".indexOf(bracket);
        if (kind >= 3 && open[kind - 3].length > 0) this.partners.set(open[kind - 3].pop()!, index);
        else if (kind >= 0 && kind < 3) open[kind].push(index);
      }
    }
    return this.partners.get(offset);
  }
}

type Action = ScanRule[1];

export const hide: Action = ({ start, end }, { markup }) => markup.hide(start, end);
export const drop: Action = ({ start, end }, { markup }) => markup.drop(start, end);
export const separate: Action = ({ start, end }, { markup }) => markup.separate(start, end);
export const comment: Action = ({ start, end }, { markup }) => markup.comment(start, end);
/** For text that a later rule would take for markup. */
export const leave: Action = () => {};
/** Reads as the first group, or as the whole match, and is not checked. */
export const verbatim: Action = ({ start, end, groups }, { markup }) => markup.verbatim(start, end, groups[1]);
/** Reads as the first group. */
export const unescape: Action = ({ start, end, groups }, { markup }) => markup.replace(start, end, groups[1]);

/** The first group opens the construct and the second is prose. The rest of the match closes it. */
export const unwrap: Action = ({ start, end, groups: [, opener, inside] }, scanner) => {
  scanner.position = start + opener.length;
  scanner.markup.hide(start, scanner.position);
  scanner.claim(scanner.position + inside.length, end);
};

/** The match starts a line that is a sentence of its own, such as a heading. */
export const heading: Action = ({ start, end }, { text, markup }) => {
  markup.separate(start, end);
  const lineEnd = text.indexOf("\n", end);
  if (lineEnd >= 0) markup.separate(lineEnd);
};
