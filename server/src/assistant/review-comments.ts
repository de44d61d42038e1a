import { touches } from "../prose/span.js";
import { type Comment, commentsIn, takesComments } from "../prose/word/comments.js";
import type { StorySpan } from "../prose/word/story.js";
import type { WordDocument } from "../prose/word/word-document.js";
import type { Suggestion } from "../rules/rule.js";
import type { WordFinding } from "./open-word-document.js";

/** One comment for each finding, or for all the places of one word. */
export function commentsFor(findings: WordFinding[]): Comment[] {
  const groups = new Map<string | WordFinding, WordFinding[]>();
  for (const finding of findings) {
    const key = isOncePerWord(finding) ? labelOf(finding).toLowerCase() : finding;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(finding);
  }
  return [...groups.values()].map((group) => {
    const finding = group.find(takesComments) ?? group[0];
    const { message, suggestions, part, line, story } = finding;
    const where = story.kind === "body" ? `paragraph ${line}` : part;
    const paragraphs = [
      takesComments(finding) ? message : `In ${where}: ${message}`,
      suggestions.length > 0 && `Suggested: ${suggestions.map(describe).join("; ")}`,
      group.length > 1 && `It is flagged in ${group.length} places.`,
      labelOf(finding),
    ];
    return { on: finding, paragraphs: paragraphs.filter((text) => text !== false).map(onOneLine) };
  });
}

/** Leaves out what an earlier review has said. Its comments are known by their labels: Word may strip their author. */
export function withoutCommented(document: WordDocument, findings: WordFinding[]): WordFinding[] {
  const labelled = new Map<string, (StorySpan | undefined)[]>();
  for (const { text, on } of commentsIn(document)) {
    for (const label of text.toLowerCase().split("\n")) {
      if (!labelled.has(label)) labelled.set(label, []);
      labelled.get(label)!.push(on);
    }
  }
  return findings.filter((finding) => {
    const places = labelled.get(labelOf(finding).toLowerCase());
    if (!places) return true;
    return !isOncePerWord(finding) && !places.some((on) => on?.story === finding.story && touches(on, finding));
  });
}

/** A search finds the other places of a word, but not those where a common word is the wrong one. */
function isOncePerWord(finding: WordFinding): boolean {
  return (finding.kind !== "context" && !/\s/.test(finding.word)) || !takesComments(finding);
}

function labelOf({ rule, word }: WordFinding): string {
  return onOneLine(`[${rule}: ${word}]`);
}

function describe({ text, generic, title }: Suggestion): string {
  return generic ? `${text} (${generic})` : text.trim() || (title ?? "delete it");
}

function onOneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
