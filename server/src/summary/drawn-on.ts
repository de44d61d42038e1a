import { contentStems } from "./words.js";

/** How much the drafts draw on each passage: for each draft, the number of its content words that the passage has. */
export function usesByDrafts(passages: string[], drafts: string[], ignored = new Set<string>()): number[] {
  const drawn = drafts.flatMap((draft) => [...new Set(contentStems(draft))]).filter((stem) => !ignored.has(stem));
  return passages.map((passage) => {
    const stems = new Set(contentStems(passage));
    return drawn.filter((stem) => stems.has(stem)).length;
  });
}

/** The number of the passage that the drafts draw on most, if it has at least `fewest` uses. */
export function mostDrawnOn(
  passages: string[],
  drafts: string[],
  ignored: Set<string>,
  fewest: number,
): number | undefined {
  const uses = usesByDrafts(passages, drafts, ignored);
  const most = Math.max(...uses);
  return most >= fewest ? uses.indexOf(most) : undefined;
}
