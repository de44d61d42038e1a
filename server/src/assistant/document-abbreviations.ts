import type { WordKnowledge } from "../lexicon/word-knowledge.js";
import type { ProseDocument } from "../prose/document.js";
import { listAs } from "../prose/list.js";
import { Passage } from "../prose/passage.js";
import type { Reading } from "../prose/reading.js";
import { type Span, touches } from "../prose/span.js";
import { allDefinitions, distinctMeanings, mentionFinder } from "../rules/abbreviation/glossary.js";
import { gatherAbbreviations, type KeyedDefinition } from "../rules/abbreviation/mentions.js";
import type { RuleContext } from "../rules/rule.js";
import type { DocumentFindings, Pause } from "./document-findings.js";
import type { Work } from "./open-document.js";
import type { Job } from "./scheduler.js";

/** The abbreviations that one document defines, whether or not their rules are on. */
export class DocumentAbbreviations {
  constructor(
    private readonly findings: DocumentFindings,
    private readonly source: { prose(): ProseDocument; job(work: Work): Job },
  ) {}

  /** Each definition, in order. */
  definitions(work: Work = {}): Promise<AbbreviationDefinition[]> {
    return this.ask(work, async ({ definitions, place, mentions }) => {
      const uses = new Map<string, number>();
      const defining = new Set(definitions.map(({ start }) => start));
      await mentions(definitions, ({ key, start }) => {
        if (!defining.has(start)) uses.set(key, (uses.get(key) ?? 0) + 1);
      });
      return definitions.map(({ short, long, key, ...span }) => ({
        short,
        long,
        ...place(span),
        uses: uses.get(key) ?? 0,
      }));
    });
  }

  /** The abbreviation at an offset. `meanings` and `definitions` have first the nearest one before it. */
  at(offset: number, work: Work = {}): Promise<AbbreviationAt | undefined> {
    return this.ask(work, async (view) => {
      const found = findAt(view, offset);
      if (!found) return undefined;
      const { mention, own } = found;
      const nearest = own.findLast(({ start }) => start <= mention.start) ?? own[0];
      const ordered = [nearest, ...own.filter((definition) => definition !== nearest)];
      const meanings = distinctMeanings(ordered, view.context).map((definition) =>
        termOf(definition, view.context.lexicon),
      );
      return { ...view.place(mention), meanings, definitions: ordered.map(view.place) };
    });
  }

  /** Every place where the abbreviation at an offset stands. */
  references(offset: number, work: Work = {}): Promise<(Span & { isDefinition: boolean })[]> {
    return this.ask(work, async (view) => {
      const found = findAt(view, offset);
      if (!found) return [];
      const defining = new Set(found.own.map(({ start }) => start));
      const places: (Span & { isDefinition: boolean })[] = [];
      await view.mentions(view.definitions, (mention) => {
        if (mention.key === found.mention.key)
          places.push({ ...view.place(mention), isDefinition: defining.has(mention.start) });
      });
      return places;
    });
  }

  /** In alphabetical order, and in the document's markup. Empty where it defines none. */
  list(work: Work = {}): Promise<string> {
    return this.ask(work, async ({ definitions, context }) => {
      const items = distinctMeanings(definitions, context)
        .map((definition) => termOf(definition, context.lexicon))
        .sort((first, second) => first.short.localeCompare(second.short, "en"))
        .map(({ short, long }) => `${short}: ${long}`);
      return items.length > 0 ? listAs(context.languageId, items) : "";
    });
  }

  private ask<Answer>(work: Work, answer: (view: View) => Promise<Answer>): Promise<Answer> {
    return this.findings.fromFacts(this.source.job(work), gatherAbbreviations, (gathered, context, pause) => {
      const blocks = this.source
        .prose()
        .blocksIn()
        .map(({ reading }, index) => ({ reading, start: gathered[index].start }));
      const passage = new Passage(this.source.prose());
      return answer({
        blocks,
        context,
        passage,
        definitions: allDefinitions(gathered, context),
        place: (span) => passage.toDocument(span),
        mentions: (definitions, visit) => visitMentions(blocks, definitions, visit, pause),
      });
    });
  }
}

/** Its span is that of the short form. */
export interface AbbreviationDefinition extends Span {
  short: string;
  long: string;
  /** How often the abbreviation stands in the document outside its definitions. */
  uses: number;
}

export interface AbbreviationAt extends Span {
  meanings: { short: string; long: string }[];
  definitions: Span[];
}

/** Offsets are into the text of all blocks, until `place` turns them into the document's. */
interface View {
  blocks: { reading: Reading; start: number }[];
  context: RuleContext;
  passage: Passage;
  definitions: KeyedDefinition[];
  place(span: Span): Span;
  mentions(definitions: KeyedDefinition[], visit: (mention: Mention) => void): Promise<void>;
}

type Mention = Span & { key: string };

async function visitMentions(
  blocks: View["blocks"],
  definitions: KeyedDefinition[],
  visit: (mention: Mention) => void,
  mustStop: Pause,
): Promise<void> {
  const mentionsIn = mentionFinder(definitions);
  for (const block of blocks) {
    if (await mustStop()) return;
    mentionsIn(block.reading, block.start).forEach(visit);
  }
}

function findAt(view: View, offset: number): { mention: Mention; own: KeyedDefinition[] } | undefined {
  const { blocks, definitions, passage, place } = view;
  const cursor = { start: offset, end: offset };
  const { start } = passage.toProse(cursor);
  const block = blocks.findLast((block) => block.start <= start);
  const mention =
    block && mentionFinder(definitions)(block.reading, block.start).find((mention) => touches(place(mention), cursor));
  return mention && { mention, own: definitions.filter(({ key }) => key === mention.key) };
}

/** Without the capital that only starts its sentence. */
function termOf({ short, long }: KeyedDefinition, lexicon: WordKnowledge): { short: string; long: string } {
  const first = /^\p{Lu}\p{Ll}+(?=\P{Lu}*$)/u.exec(long)?.[0].toLowerCase();
  return {
    short,
    long: first && lexicon.has(first) && lexicon.form(first) === first ? first + long.slice(first.length) : long,
  };
}
