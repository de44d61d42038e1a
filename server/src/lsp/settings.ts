import * as z from "zod";
import {
  DEVICES,
  DIALECTS,
  FAMILIES,
  RERANKERS,
  RULE_LEVELS,
  RULES,
  type RuleSettings,
  SEVERITIES,
  spellingFamiliesAt,
  SUMMARY_MODES,
} from "../assistant.js";

const RULE_DESCRIPTIONS = [...Object.entries(FAMILIES), ...RULES.map((rule) => [rule.id, rule] as const)];

/**
 * Every setting under `ossicle.`. A test holds package.json and docs/settings.md to this, and
 * `npm run settings` writes both. A `machine` setting is never read from a workspace.
 */
export const settingsSchema = z.object({
  spelling: z.boolean().default(true).meta({
    scope: "resource",
    description: "Underline misspelled words.",
  }),
  dialect: z
    .enum(["any", ...DIALECTS])
    .default("any")
    .meta({
      scope: "resource",
      description: "Accept both US and British spellings, or hold the text to one of them.",
    }),
  severity: z.enum(SEVERITIES).default("information").meta({
    scope: "resource",
    description: "How a finding of spelling, dialect or context is shown.",
  }),
  rules: z
    .strictObject(
      Object.fromEntries(
        RULE_DESCRIPTIONS.map(([name, { description }]) => [
          name,
          z.enum(RULE_LEVELS).optional().meta({ description }),
        ]),
      ),
    )
    .default({})
    .meta({
      scope: "resource",
      description: "A family of rules or one rule, to a severity, `on` or `off`. All but `plain` are on.",
    }),
  words: z.array(z.string()).default([]).meta({
    scope: "resource",
    description: "Words and phrases to accept, besides those in the word lists.",
  }),
  dictionaries: z.array(z.string()).default([]).meta({
    scope: "resource",
    restricted: true,
    description:
      "Hunspell `.dic` files whose words to accept, each with its `.aff` beside it. A relative path starts at the workspace folder.",
  }),
  context: z.boolean().default(true).meta({
    scope: "resource",
    description:
      "Where the search models are installed, flag real words that are wrong in their sentence, and order quick-fixes by the sentence.",
  }),
  wildcards: z.boolean().default(true).meta({
    scope: "resource",
    description: "Offer words when a `*` is typed. When this is off, they come only on request (Ctrl+Space).",
  }),
  searchResults: z.int().min(1).max(30).default(10).meta({
    scope: "resource",
    description: "How many words a search offers.",
  }),
  summaryMode: z.enum(SUMMARY_MODES).default("auto").meta({
    scope: "resource",
    description: "Whether a summary is a question or a statement. `auto` decides by the text.",
  }),
  summaryRerank: z.enum(RERANKERS).default("consensus").meta({
    scope: "resource",
    description: "How the best summary is chosen among the candidates.",
  }),
  summaryCorrect: z.boolean().default(true).meta({
    scope: "resource",
    description: "Mend clear misspellings in the copy of the text that the models read.",
  }),
  device: z.enum(DEVICES).default("auto").meta({
    scope: "machine",
    description: "Where the models run. A device that cannot be used gives way to the CPU, and the status says why.",
  }),
  threads: z.int().min(0).max(256).default(0).meta({
    scope: "machine",
    description: "How many CPU threads a model may use. With 0, Ossicle chooses.",
  }),
  modelStore: z.string().default("").meta({
    scope: "machine",
    description:
      "The absolute path of the folder that holds the models. When empty, `OSSICLE_MODELS` or the platform's cache folder.",
  }),
  mirror: z.string().default("").meta({
    scope: "machine",
    description: "The URL of a mirror of huggingface.co to download the models from.",
  }),
});

export type Settings = z.infer<typeof settingsSchema>;

/** The layers that the settings put over the rules. An editor sends defaults too, so those must say nothing. */
export function ruleSettings({ severity, rules, spelling, context }: Settings): RuleSettings[] {
  return [
    severity === "information" ? {} : spellingFamiliesAt(severity),
    rules,
    spelling ? {} : spellingFamiliesAt("off"),
    context ? {} : { context: "off" },
  ];
}

/** One bad value costs only itself: it gives way to its default, and is named among the problems. */
export function parseSettings(sent: unknown): { settings: Settings; problems: string[] } {
  const given = Object.entries(sent ?? {}).filter(([, value]) => value !== null);
  const issues = settingsSchema.safeParse(Object.fromEntries(given)).error?.issues ?? [];
  const bad = new Map(issues.map((issue) => [String(issue.path[0]), issue.message]));
  return {
    settings: settingsSchema.parse(Object.fromEntries(given.filter(([name]) => !bad.has(name)))),
    problems: [...bad].map(([name, message]) => `The setting ossicle.${name} is ignored. ${message}.`),
  };
}
