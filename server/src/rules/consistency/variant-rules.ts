import { type Variant, variantRule } from "./variants.js";

export const mixedDialectRule = variantRule(
  {
    id: "consistency/dialect",
    description: "A US spelling in a mostly British text, or the reverse, where no dialect is set.",
    help: "Journals ask for one throughout. Names, quotations and the references keep their own.",
    example: {
      wrong: "The tumour bled, and anaemia and edema followed.",
      right: "The tumour bled, and anaemia and oedema followed.",
    },
  },
  ({ typed, choice }, commoner) => {
    const [own, other] = choice.form === "en-US" ? ["the US", "British"] : ["the British", "US"];
    return `"${typed}" is ${own} spelling, but this document has ${other} ones such as "${commoner.typed}".`;
  },
);

export const izeRule = variantRule(
  {
    id: "consistency/ize",
    description: "-ise beside -ize.",
    help: "British English allows either, and a journal asks for one throughout.",
    example: {
      wrong: "We randomised, immunised and hospitalized them.",
      right: "We randomised, immunised and hospitalised them.",
    },
  },
  ({ typed, choice }, commoner) =>
    `"${typed}" has ${choice.form}, but this document has ${commoner.choice.form}, as in "${commoner.typed}".`,
);

export const hyphenRule = variantRule(
  {
    id: "consistency/hyphen",
    description: "A compound that is written both with and without its hyphen, as the same part of speech.",
    help: "Write it one way. A verb, as in to follow up, is not compared with its noun.",
    example: {
      wrong: "The follow-up was short, and no followup was missed.",
      right: "The follow-up was short, so we will follow up again.",
    },
  },
  (rarer, { choice }) => `"${rarer.typed}" is written "${choice.form}" elsewhere in this document.`,
);

export const unitSymbolRule = variantRule(
  {
    id: "consistency/unit",
    description: "A unit that is written in two ways, such as mL and ml, or mmHg and mm Hg.",
    help: "Write it one way.",
    example: { wrong: "We gave 5 mL, 10 mL and then 20 ml.", right: "We gave 5 mL, 10 mL and then 20 mL." },
  },
  writtenElsewhere,
);

export const pSymbolRule = variantRule(
  {
    id: "consistency/p-value",
    description: "P beside p in P values.",
    help: "Write it one way.",
    example: {
      wrong: "Pain fell (P = 0.01), and so did fever (p = 0.02).",
      right: "Pain fell (P = 0.01), and so did fever (P = 0.02).",
    },
  },
  writtenElsewhere,
);

function writtenElsewhere(rarer: Variant, { choice }: Variant): string {
  return `"${rarer.choice.form}" is written "${choice.form}" elsewhere in this document.`;
}
