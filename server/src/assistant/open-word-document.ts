import { FileError } from "../disk/file-error.js";
import { bisect } from "../prose/bisect.js";
import { WORD_LANGUAGE, withoutMarkers } from "../prose/formats/word.js";
import type { Span } from "../prose/span.js";
import { MarkedText } from "../prose/word/marked-text.js";
import { rolesIn, shareOf } from "../prose/word/roles.js";
import { AUTHOR, type Story, type StorySpan } from "../prose/word/story.js";
import { openWordDocument, readWordDocument, type WordDocument } from "../prose/word/word-document.js";
import { childOf, type Pause, valueOf } from "../prose/word/xml.js";
import type { Finding } from "../rules/finding.js";
import { UserError } from "../user-error.js";
import type { AbbreviationDefinition } from "./document-abbreviations.js";
import { type DocumentOptions, OpenDocument, type Services, type Work } from "./open-document.js";
import type { Quotation, SummaryOptions, SummaryResult } from "./summarize-text.js";
import { readWordFile } from "./word-files.js";

/** A Word document as it was read. Its parts are checked as one text, so that a footnote may use the body's terms. */
export class OpenWordDocument {
  private readonly roleOf: ReturnType<typeof rolesIn>;
  private readonly own: Story[];
  private readonly manuscript: StoriesAsText;

  private constructor(
    private readonly services: Services,
    readonly document: WordDocument,
    private readonly options: DocumentOptions,
    private readonly work: Work,
    earlier?: OpenDocument,
  ) {
    this.own = document.stories.filter(({ kind }) => kind !== "comment");
    this.roleOf = rolesIn(this.own);
    this.manuscript = this.asText(this.own, earlier);
  }

  static async open(services: Services, path: string, options: DocumentOptions, work: Work): Promise<OpenWordDocument> {
    const document = await openWordDocument(await readWordFile(path), pauseFor(services, work)).catch((error) => {
      throw error instanceof UserError ? new FileError(`Cannot read ${path}. ${error.message}`) : error;
    });
    return new OpenWordDocument(services, document, options, work);
  }

  /** The document with the revisions that have been written to it. It takes over what this one has found. */
  async readAgain(): Promise<OpenWordDocument> {
    const { services, options, work } = this;
    const document = await readWordDocument(this.document.package, pauseFor(services, work));
    return new OpenWordDocument(services, document, options, work, this.manuscript.open);
  }

  /** Where a clean result would mislead, since much was not read. */
  get notices(): string[] {
    const notices: string[] = [];
    const unproofed = shareOf(this.own, (segment, story) => this.roleOf(story, segment) === "unproofed");
    if (unproofed >= NOTABLE_SHARE) {
      notices.push(
        `${Math.round(100 * unproofed)}% of the text is marked as another language, or as not to be checked, and was ` +
          "left alone. In Word, Review > Language changes that.",
      );
    }
    const verbatim = shareOf(this.own, (segment, story) => this.roleOf(story, segment) === "verbatim");
    if (verbatim > 0.5)
      notices.push(`${Math.round(100 * verbatim)}% of the text is in fields or code, and was left alone.`);
    if (childOf(this.own[0].element, "w:altChunk")) {
      notices.push("It holds an imported file, which was not read. Saving it from Word makes that part of the text.");
    }
    return notices;
  }

  /** Of all parts, the comments of others among them. */
  async check({ context = false } = {}): Promise<WordFinding[]> {
    const theirs = this.document.stories.filter(
      ({ kind, element }) => kind === "comment" && valueOf(element, "author") !== AUTHOR,
    );
    const findings: WordFinding[] = [];
    for (const text of [this.manuscript, this.asText(theirs)]) {
      if (context) await text.open.readInContext(this.work);
      for (const finding of await this.findingsIn(text)) findings.push(finding);
    }
    return findings;
  }

  /** Of all parts but the comments, which are not the writer's to correct. */
  checkManuscript(): Promise<WordFinding[]> {
    return this.findingsIn(this.manuscript);
  }

  get checksContext(): boolean {
    return this.manuscript.open.checksContext;
  }

  readInContext(onProgress: Work["onProgress"]): Promise<void> {
    return this.manuscript.open.readInContext({ ...this.work, onProgress });
  }

  async abbreviations(): Promise<(AbbreviationDefinition & Pick<WordFinding, "part" | "line" | "column">)[]> {
    const { marked, open } = this.manuscript;
    return (await open.abbreviations.definitions(this.work)).map((definition) => {
      const place = marked.locate(definition);
      return { ...definition, ...inPart(place), ...positionOf(place) };
    });
  }

  /** Of the body, in whose text the offsets of the quotations count. */
  async summarize(options: SummaryOptions): Promise<SummaryResult> {
    const { marked, open } = this.asText([this.own[0]]);
    const inBody = ({ plain, ...quotation }: Quotation): Quotation => {
      const { story, start, end } = marked.locate(quotation);
      const text = story.text.slice(start, end);
      return { ...quotation, start, end, text, ...(plain !== undefined && plain !== text && { plain }) };
    };
    const onWarnings = (warnings: Quotation[]): void => options.onWarnings?.(warnings.map(inBody));
    const result = await open.summarize({ start: 0, end: open.text.length }, { ...options, onWarnings });
    return { ...result, leftOut: result.leftOut.map(inBody) };
  }

  private asText(stories: Story[], earlier?: OpenDocument): StoriesAsText {
    const marked = new MarkedText(stories, this.roleOf);
    earlier?.update(marked.source);
    return { marked, open: earlier ?? new OpenDocument(this.services, marked.source, WORD_LANGUAGE, this.options) };
  }

  private async findingsIn({ marked, open }: StoriesAsText): Promise<WordFinding[]> {
    return (await open.check(this.work)).map(({ fix, ...finding }) => {
      const place = marked.locate(finding);
      const related = finding.related?.map((other) => ({ ...other, ...inPart(marked.locate(other)) }));
      return {
        ...finding,
        ...inPart(place),
        ...positionOf(place),
        story: place.story,
        word: place.story.text.slice(place.start, place.end),
        suggestions: finding.suggestions.map((suggestion) => ({
          ...suggestion,
          text: withoutMarkers(suggestion.text),
        })),
        ...(fix !== undefined && marked.isPlain(finding) && { fix }),
        ...(related && { related }),
      };
    });
  }
}

/** Its offsets are into the text of its part, and its line is the paragraph. */
export interface WordFinding extends Finding, StorySpan {
  part: string;
  line: number;
  column: number;
}

interface StoriesAsText {
  marked: MarkedText;
  open: OpenDocument;
}

/** More than a quotation or a translated abstract comes to. */
const NOTABLE_SHARE = 0.2;

function pauseFor({ scheduler }: Services, { urgency = "asked", signal }: Work): Pause {
  const job = { urgency, signal, owner: {} };
  return async () => (scheduler.isDue(job) ? scheduler.turn(job) : undefined);
}

function inPart({ story, start, end }: StorySpan): Span & { part: string } {
  return { part: story.name, start, end };
}

function positionOf({ story: { paragraphStarts }, start }: StorySpan): { line: number; column: number } {
  const line = bisect(paragraphStarts.length, (index) => paragraphStarts[index] > start);
  return { line, column: start - paragraphStarts[line - 1] + 1 };
}
