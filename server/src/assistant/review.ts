import { reserveCopy } from "../disk/write-copy.js";
import { addComments } from "../prose/word/comments.js";
import { reviewPathFor } from "../prose/word/file-names.js";
import { Revision } from "../prose/word/revision.js";
import { takesChanges, trackChange } from "../prose/word/track-changes.js";
import { ModelsUnavailableError } from "./model-host.js";
import type { DocumentOptions, Services, Work } from "./open-document.js";
import { OpenWordDocument, type WordFinding } from "./open-word-document.js";
import { commentsFor, withoutCommented } from "./review-comments.js";

/** Writes a copy of a Word document, with the safe fixes as tracked changes and the other findings as comments. */
export async function review(services: Services, path: string, options: ReviewOptions): Promise<Review> {
  const { signal, urgency, onProgress = () => {} } = options;
  onProgress("Reading the document", 0);
  let word = await OpenWordDocument.open(services, path, options, { signal, urgency });
  const output = options.output ?? reviewPathFor(path);
  const write = await reserveCopy(path, output, { mayReplace: options.output !== undefined });

  onProgress("Checking the text", 0);
  const changes = changesAmong(withoutCommented(word.document, await word.checkManuscript()));
  if (changes.length > 0) {
    const revision = new Revision(word.document);
    for (const { story, start, end, fix } of changes) trackChange(revision, { story, start, end, text: fix! });
    revision.write();
    // A correction may bring a finding to light, as when it turns a word into a drug. A second review would add that.
    word = await word.readAgain();
  }

  const { notices } = word;
  if (options.context !== false && word.checksContext) {
    try {
      await word.readInContext((share) => onProgress("Reading each sentence", share));
    } catch (error) {
      if (!(error instanceof ModelsUnavailableError)) throw error;
      notices.push("Real words that are wrong in their sentence were not looked for: that needs the search models.");
    }
  }
  const findings = await word.checkManuscript();
  const comments = commentsFor(withoutCommented(word.document, findings));
  const revision = new Revision(word.document);
  await addComments(revision, comments);
  revision.write();

  onProgress("Writing the copy", 1);
  const bytes = await word.document.package.save(signal);
  signal?.throwIfAborted();
  await write(bytes);
  return {
    output,
    changes: changes.length,
    comments: comments.length,
    findings: changes.length + findings.length,
    notices,
  };
}

export interface ReviewOptions extends DocumentOptions, Omit<Work, "onProgress"> {
  /** A file that is named here may be replaced, unless it is the original. */
  output?: string;
  /** Whether the second pass runs, where its models are installed. It does by default. */
  context?: boolean;
  onProgress?: (step: string, share: number) => void;
}

export interface Review {
  output: string;
  /** How many were added. */
  changes: number;
  comments: number;
  /** With those that an earlier review has commented on. */
  findings: number;
  notices: string[];
}

/** Of two that overlap, the first is made. */
function changesAmong(findings: WordFinding[]): WordFinding[] {
  const changes: WordFinding[] = [];
  for (const finding of findings) {
    const last = changes.at(-1);
    const overlaps = last?.story === finding.story && finding.start < last.end;
    if (finding.fix !== undefined && !overlaps && takesChanges(finding)) changes.push(finding);
  }
  return changes;
}
