import { inCaseOf } from "../../lexicon/casing.js";
import type { Span } from "../../prose/span.js";
import { type DocumentRule, type Gathered, type Problem, type RuleEntry, shared } from "../rule.js";
import { holdsNames, type Role, sectionsIn } from "../sections.js";
import { symbolVariants } from "./symbols.js";
import { wordVariants } from "./words.js";

/** One place where the writer chose between two right ways to write something. */
export interface Variant extends Span {
  choice: Choice;
  typed: string;
}

export interface Choice {
  /** The rule that judges it. */
  kind: "dialect" | "ize" | "hyphen" | "unit" | "p-value";
  /** What should be written one way throughout. */
  topic: string;
  /** The way that it is written here. */
  form: string;
  /** The word in the other form, where the form is a way of spelling many words. */
  respelled?: string;
}

/** A rule that flags the rarer forms of each topic, and points to the commonest. Of two as common, the first wins. */
export function variantRule(
  entry: Omit<RuleEntry, "severity"> & { id: `consistency/${Choice["kind"]}` },
  explain: (rarer: Variant, commoner: Variant) => string,
): DocumentRule<SectionVariants[]> {
  return {
    ...entry,
    severity: "information",
    scope: "document",
    gather: gatherVariants,
    judge: (blocks, context) =>
      disagreements(blocks, context)
        .filter(({ commoner }) => entry.id === `consistency/${commoner.choice.kind}`)
        .flatMap(({ commoner, rarer }) => {
          const related = [{ start: commoner.start, end: commoner.end, message: "The commoner form." }];
          return rarer.map((variant): Problem => ({
            start: variant.start,
            end: variant.end,
            message: explain(variant, commoner),
            related,
            suggestions: [{ text: rewrite(variant, commoner.choice.form) }],
          }));
        }),
  };
}

function rewrite({ typed, choice: { kind, respelled } }: Variant, form: string): string {
  return kind === "unit" || kind === "p-value" ? form : inCaseOf(typed, respelled ?? form);
}

interface SectionVariants {
  role?: Role;
  variants: Variant[];
}

const gatherVariants: DocumentRule<SectionVariants[]>["gather"] = (block, context) => {
  const variants = [...wordVariants(block.text, context), ...symbolVariants(block.text)];
  variants.sort((first, second) => first.start - second.start);
  let index = 0;
  return sectionsIn(block, context).map(({ role, end }) => {
    const from = index;
    while (index < variants.length && variants[index].start < end) index++;
    return { role, variants: variants.slice(from, index) };
  });
};

const disagreements = shared((blocks: Gathered<SectionVariants[]>[]): { commoner: Variant; rarer: Variant[] }[] => {
  const eachVariant = (visit: (variant: Variant, offset: number) => void): void => {
    let role: Role | undefined;
    for (const { start, facts } of blocks) {
      for (const section of facts) {
        if (!holdsNames((role = section.role ?? role))) for (const variant of section.variants) visit(variant, start);
      }
    }
  };

  const firstForms = new Map<string, string>();
  const mixed = new Map<string, Map<string, Variant[]>>();
  eachVariant(({ choice: { topic, form } }) => {
    const first = firstForms.get(topic);
    if (first === undefined) firstForms.set(topic, form);
    else if (first !== form && !mixed.has(topic)) mixed.set(topic, new Map());
  });
  if (mixed.size === 0) return [];
  eachVariant(({ choice, typed, start, end }, offset) => {
    const forms = mixed.get(choice.topic);
    if (!forms) return;
    const same = forms.get(choice.form) ?? forms.set(choice.form, []).get(choice.form)!;
    same.push({ choice, typed, start: offset + start, end: offset + end });
  });
  return [...mixed.values()].map((forms) => {
    const [commonest, ...rarer] = [...forms.values()].sort((first, second) => second.length - first.length);
    return { commoner: commonest[0], rarer: rarer.flat() };
  });
});
