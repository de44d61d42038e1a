import type { Span } from "../../prose/span.js";
import { type Gathered, shared } from "../rule.js";
import { holdsNames, type Role } from "../sections.js";
import type { BlockAbbreviations, KeyedDefinition, Mentions } from "./mentions.js";

/** The parts of a document that are read on their own: the title, the abstract, and the body or each chapter. */
export const partsOf = shared((blocks: Gathered<BlockAbbreviations>[]): Part[] => {
  const parts = [newPart("body")];
  let role: Role | undefined;
  let seen = new Set<Role>();
  let followsAtOnce = false;
  for (const { start: offset, facts } of blocks) {
    for (const section of facts.sections) {
      if (section.role) {
        const kind = partStartedBy(section.role, parts.at(-1)!, seen, followsAtOnce);
        if (kind) {
          // What stands before the introduction is the abstract, though it may lack the heading.
          if (parts.length === 1) parts[0].kind = kind === "abstract" ? "title" : "abstract";
          parts.push(newPart(kind));
          seen = new Set();
        }
        seen.add((role = section.role));
        followsAtOnce = true;
      }
      followsAtOnce &&= section.isEmpty;
      if (holdsNames(role)) continue;
      const { definitions, mentions } = parts.at(-1)!;
      const isAside = role === "keywords" || role === "glossary" || role === "legends";
      for (const definition of section.definitions) {
        const same = definitions.get(definition.key) ?? definitions.set(definition.key, []).get(definition.key)!;
        same.push({ definition, offset, isAside: isAside || definition.isAside });
      }
      for (const [key, { count, first, bare, isExplained, isName }] of section.mentions) {
        const all = mentions.get(key) ?? mentions.set(key, { count: 0 }).get(key)!;
        all.count += count;
        if (isAside) continue;
        all.first ??= first && shifted(first, offset);
        all.bare ??= bare && shifted(bare, offset);
        all.isExplained ||= isExplained;
        all.isName ||= isName;
      }
    }
  }
  return parts;
});

export interface Part {
  kind: "title" | "abstract" | "body";
  /** By key, and in order. */
  definitions: Map<string, PlacedDefinition[]>;
  mentions: Map<string, Mentions>;
}

export interface PlacedDefinition {
  definition: KeyedDefinition;
  /** The start of its block. */
  offset: number;
  isAside: boolean;
}

export function shifted({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

function newPart(kind: Part["kind"]): Part {
  return { kind, definitions: new Map(), mentions: new Map() };
}

/** `seen` has the roles of the headings in the current part. */
function partStartedBy(role: Role, { kind }: Part, seen: Set<Role>, followsAtOnce: boolean): Part["kind"] | undefined {
  if (role === "abstract") return "abstract";
  const hasGoneOn = seen.has("methods") || seen.has("results") || seen.has("conclusions");
  if (kind !== "abstract") return role === "introduction" && (hasGoneOn || !seen.has(role)) ? "body" : undefined;
  // A structured abstract has headings of its own, and the first comes at once.
  if (seen.size === 1) return followsAtOnce ? undefined : "body";
  return role === "introduction" || role === "keywords" || seen.has("conclusions") ? "body" : undefined;
}
