import type { Review } from "./review.js";

/** One sentence on what a review added. */
export function describeReview({ changes, comments, findings }: Review): string {
  if (findings === 0) return "Nothing was found.";
  if (changes + comments === 0) return "Nothing new was found. The comments of an earlier review still hold.";
  return `Added ${counted(changes, "tracked change")} and ${counted(comments, "comment")}.`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
