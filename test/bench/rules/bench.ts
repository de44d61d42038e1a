import type { Assistant, OpenDocument } from "../../../server/src/assistant.js";

/** What the sections of the rules' benchmark share. */
export interface RulesBench {
  data: string;
  limit?: number;
  assistant: Assistant;
  /** With that family alone. */
  open(text: string, family: string, languageId?: string): OpenDocument;
}

/** The Park-Miller generator, so that a run can be repeated. It gives a whole number below its argument. */
export function seededDraws(): (below: number) => number {
  let state = 20210611;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

export function sample<Item>(items: Item[], count: number): Item[] {
  const [left, draw] = [[...items], seededDraws()];
  return Array.from({ length: Math.min(count, items.length) }, () => left.splice(draw(left.length), 1)[0]);
}
