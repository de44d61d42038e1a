import { mayBeInReference } from "../detect/references.js";
import { mayBePiece } from "../detect/word-pieces.js";
import type { Surroundings } from "../surroundings.js";
import type { Usage } from "../usage.js";

/** Says why a word is not the writer's own English prose, and so is never changed, however it is spelled. */
export function whyNotProse(around: Surroundings, usage: Usage): string | undefined {
  if (usage.isInForeignDocument) return "Most of this text is not in English, so it is not changed for you.";
  if (mayBePiece(around)) return "This may be only part of a word, so it is not changed for you.";
  if (around.isQuotedWithSic) return "This is quoted as it was written, so it is not changed for you.";
  if (around.isInBrackets) return "This may be a label or a link, so it is not changed for you.";
  if (mayBeInReference(around)) return "This is in a reference, so it is not changed for you.";
  return undefined;
}
