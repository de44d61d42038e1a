import type { Span } from "../../prose/span.js";
import { genreOf } from "../genre.js";
import type { DocumentRule, Gathered, Problem, RuleContext, RuleEntry } from "../rule.js";
import { FAMILIAR } from "./familiar.js";
import { type BlockAbbreviations, gatherAbbreviations, isCounted } from "./mentions.js";
import { type Part, partsOf, type PlacedDefinition, shifted } from "./parts.js";
import { isComparable, isSameLongForm } from "./same-long-form.js";

export const undefinedRule = abbreviationRule(
  {
    id: "abbreviation/undefined",
    description:
      "The first use of an abbreviation that is never defined, unless readers know it, as they do DNA and CI.",
    help: "Define it, or add it to a word list. An abstract and its body each need their own definition. A clinical note is left alone.",
    example: {
      wrong: "We enrolled 40 patients with CKD.",
      right: "We enrolled 40 patients with chronic kidney disease (CKD).",
    },
    flagsWords: true,
  },
  (parts, blocks) => {
    const genre = genreOf(blocks);
    if (genre === "record") return [];
    const firstDefinitions = new Map<string, [Part, PlacedDefinition]>();
    const listed = new Set<string>();
    for (const part of parts) {
      for (const [key, all] of part.definitions) {
        if (!firstDefinitions.has(key)) firstDefinitions.set(key, [part, all[0]]);
        if (all.some(({ definition }) => definition.isListed)) listed.add(key);
      }
    }
    const problems: Problem[] = [];
    for (const part of parts) {
      for (const [key, { bare, count, isExplained, isName }] of part.kind === "title" ? [] : part.mentions) {
        if (!bare || isExplained || part.definitions.has(key) || (part.kind === "body" && listed.has(key))) continue;
        const [home, elsewhere] = firstDefinitions.get(key) ?? [];
        if (!elsewhere) {
          // Two letters that stand once are as often a state, a model or someone's initials.
          if (isName || (key.length === 2 && count === 1)) continue;
          problems.push({
            ...bare,
            message: `"${key}" is never defined, so some readers will not know what it means.`,
          });
        } else if (home!.kind !== part.kind) {
          const message = `"${key}" is defined in the ${home!.kind} but not in the ${part.kind}, which is read on its own.`;
          problems.push({ ...bare, message, ...definedAt(elsewhere) });
        }
      }
    }
    // A text that defines less than half of its abbreviations is written for those who know them.
    return genre === "research" || problems.length <= firstDefinitions.size ? problems : [];
  },
);

export const earlyUseRule = abbreviationRule(
  {
    id: "abbreviation/before-definition",
    description: "An abbreviation that is used before it is defined.",
    help: "Move the definition to the first use.",
    example: {
      wrong: "CKD is common. Chronic kidney disease (CKD) is silent.",
      right: "Chronic kidney disease (CKD) is common. CKD is silent.",
    },
  },
  eachDefined((all, part) => {
    const [placed] = all;
    const { first, isExplained } = part.mentions.get(placed.definition.key) ?? {};
    if (!first || isExplained || first.start > placeOf(placed).start || all.every(({ isAside }) => isAside)) return [];
    const message = `"${placed.definition.short}" is used here before it is defined, so the reader must look ahead.`;
    return [{ ...first, message, ...definedAt(placed) }];
  }),
);

export const redefinedRule = abbreviationRule(
  {
    id: "abbreviation/redefined",
    description: "An abbreviation that is defined twice.",
    help: "Once is enough in the abstract, and once in the body. Headings, captions and lists may define it again.",
    example: {
      wrong: "Heart failure (HF) is common. We studied heart failure (HF).",
      right: "Heart failure (HF) is common. We studied HF.",
    },
  },
  eachDefined((all, _, context) => {
    const [first, ...later] = all.filter(({ isAside }) => !isAside);
    return later
      .filter(({ definition }) => definition.short.length > 1 && isSameLongForm(definition, first.definition, context))
      .map(({ definition: { short, whole, holdsMore }, offset }) => ({
        ...shifted(whole, offset),
        message: `"${short}" is defined already, so the reader may take this for a new meaning.`,
        ...definedAt(first),
        suggestions: holdsMore ? [] : [{ text: short }],
      }));
  }),
);

export const conflictRule = abbreviationRule(
  {
    id: "abbreviation/conflict",
    description: "An abbreviation that is defined in two ways.",
    help: "The reader cannot tell which is meant. Keep one long form, or give the other its own abbreviation.",
    example: {
      wrong: "Pulmonary embolism (PE) was rare, and so was pleural effusion (PE).",
      right: "Pulmonary embolism (PE) was rare, and so was pleural effusion.",
    },
  },
  (parts, _, context) => {
    const firsts = new Map<string, PlacedDefinition>();
    const problems: Problem[] = [];
    for (const { definitions } of parts) {
      for (const [key, all] of definitions) {
        for (const placed of all) {
          if (!isComparable(placed.definition)) continue;
          const first = firsts.get(key) ?? firsts.set(key, placed).get(key)!;
          if (placed === first || isSameLongForm(placed.definition, first.definition, context)) continue;
          const { short, long } = placed.definition;
          const message = `"${short}" is "${long}" here and "${first.definition.long}" earlier, so its uses are ambiguous.`;
          problems.push({ ...placeOf(placed), message, ...definedAt(first) });
        }
      }
    }
    return problems;
  },
);

export const unusedRule = abbreviationRule(
  {
    id: "abbreviation/unused",
    description: "An abbreviation that is defined and never used again, unless readers know it.",
    help: "The reader learns it for nothing. Keep the long form alone.",
    severity: "hint",
    example: { wrong: "She has heart failure (HF).", right: "She has heart failure (HF). Her HF is mild." },
  },
  (parts, blocks, context) => (genreOf(blocks) === "record" ? [] : eachDefined(unused)(parts, blocks, context)),
);

function unused(all: PlacedDefinition[], { kind, mentions }: Part): Problem[] {
  const placed = all.find(({ isAside }) => !isAside);
  if (!placed || kind === "title") return [];
  const { key, short, long, whole, holdsMore } = placed.definition;
  if (mentions.get(key)?.count !== all.length || !isCounted(short)) return [];
  // Readers may know the short form better than the long one, and a label such as T2 is for the figures.
  if (FAMILIAR.has(key) || /^[A-Z]\d+$/.test(key)) return [];
  const where = kind === "abstract" ? " in the abstract" : "";
  const message = `"${short}" is never used again${where}, so the reader learns it for nothing.`;
  return [{ ...shifted(whole, placed.offset), message, suggestions: holdsMore ? [] : [{ text: long }] }];
}

type Judge = (parts: Part[], blocks: Gathered<BlockAbbreviations>[], context: RuleContext) => Problem[];

function abbreviationRule(
  entry: Omit<RuleEntry, "severity"> & Partial<RuleEntry>,
  judge: Judge,
): DocumentRule<BlockAbbreviations> {
  return {
    severity: "information",
    ...entry,
    scope: "document",
    gather: gatherAbbreviations,
    judge: (blocks, context) => judge(partsOf(blocks, context), blocks, context),
  };
}

/** Judges the definitions of one abbreviation in one part at a time. */
function eachDefined(judge: (all: PlacedDefinition[], part: Part, context: RuleContext) => Problem[]): Judge {
  return (parts, _, context) =>
    parts.flatMap((part) => [...part.definitions.values()].flatMap((all) => judge(all, part, context)));
}

function placeOf({ definition, offset }: PlacedDefinition): Span {
  return shifted(definition, offset);
}

function definedAt(placed: PlacedDefinition): Pick<Problem, "related"> {
  return { related: [{ ...placeOf(placed), message: `Defined as "${placed.definition.long}".` }] };
}
