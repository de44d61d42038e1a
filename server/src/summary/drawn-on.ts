import { contentStems } from "./words.js";

/** How much the drafts draw on each passage: for each draft, the number of its content words that the passage has. */
export function usesByDrafts(passages: string[], drafts: string[], ignored = new Set<string>()): number[] {
  const drawn = drafts.flatMap((draft) => [...new Set(contentStems(draft))]).filter((stem) => !ignored.has(stem));
  return passages.map((passage) => {
    const stems = new Set(contentStems(passage));
    return drawn.filter((stem) => stems.has(stem)).length;
  });
}
