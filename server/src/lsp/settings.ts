import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import {
  type Choices,
  DEVICES,
  DIALECTS,
  RERANKERS,
  ruleLevelSchemas,
  SEVERITIES,
  spellingFamiliesAt,
  SUMMARY_MODES,
} from "../assistant.js";
import { CHOSEN_SETTINGS } from "./protocol.js";

/**
 * Every setting under `ossicle.`. A test holds package.json and docs/settings.md to this, and
 * `npm run settings` writes both. A `machine` setting is never read from a workspace.
 */
export const settingsSchema = z.object({
  spelling: z.boolean().default(true).meta({
    scope: "language-overridable",
    description: "Underline misspelled words.",
  }),
  dialect: z
    .enum(["any", ...DIALECTS])
    .default("any")
    .meta({
      scope: "language-overridable",
      description: "Accept both US and British spellings, or hold the text to one of them.",
    }),
  severity: z.enum(SEVERITIES).default("information").meta({
    scope: "language-overridable",
    description: "How a finding of spelling, dialect or context is shown.",
  }),
  rules: z.strictObject(ruleLevelSchemas()).default({}).meta({
    scope: "language-overridable",
    description: "A family of rules or one rule, to a severity, `on` or `off`. All but `plain` are on.",
  }),
  words: z.array(z.string()).default([]).meta({
    scope: "language-overridable",
    description: "Words and phrases to accept, besides those in the word lists.",
  }),
  dictionaries: z.array(z.string()).default([]).meta({
    scope: "language-overridable",
    restricted: true,
    description:
      "Hunspell `.dic` files whose words to accept, each with its `.aff` beside it. A relative path starts at the workspace folder.",
  }),
  context: z.boolean().default(true).meta({
    scope: "language-overridable",
    description:
      "Where the search models are installed, flag real words that are wrong in their sentence, and order quick-fixes by the sentence.",
  }),
  wildcards: z.boolean().default(true).meta({
    scope: "language-overridable",
    description: "Offer words when a `*` is typed. When this is off, they come only on request (Ctrl+Space).",
  }),
  searchResults: z.int().min(1).max(30).default(10).meta({
    scope: "language-overridable",
    description: "How many words a search offers.",
  }),
  summaryMode: z.enum(SUMMARY_MODES).default("auto").meta({
    scope: "language-overridable",
    description: "Whether a summary is a question or a statement. `auto` decides by the text.",
  }),
  summaryRerank: z.enum(RERANKERS).default("consensus").meta({
    scope: "language-overridable",
    description: "How the best summary is chosen among the candidates.",
  }),
  summaryCorrect: z.boolean().default(true).meta({
    scope: "language-overridable",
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

export type Settings = z.infer<typeof settingsSchema> & {
  /** The names of those that the user has set. */
  chosen: string[];
};

/** What the settings put over `.ossicle.json`. A default says nothing. */
export function choicesOf(settings: Settings): Choices {
  const { dialect, severity, rules, spelling, context, words, chosen } = settings;
  const ifChosen = <Value>(name: keyof Settings, value: Value): Value | undefined =>
    chosen.includes(name) ? value : undefined;
  return {
    dialect: ifChosen("dialect", dialect),
    severity: ifChosen("severity", severity),
    words,
    rules: [
      { spelling: ifChosen("spelling", "on"), context: ifChosen("context", "on") },
      rules,
      spelling ? {} : spellingFamiliesAt("off"),
      context ? {} : { context: "off" },
    ],
  };
}

/** One bad value costs only itself: it gives way to its default, and is named among the problems. */
export function parseSettings(sent: unknown): { settings: Settings; problems: string[] } {
  const given = Object.entries(sent ?? {}).filter(([, value]) => value !== null);
  const issues = settingsSchema.safeParse(Object.fromEntries(given)).error?.issues ?? [];
  const bad = new Map(issues.map((issue) => [String(issue.path[0]), issue.message]));
  const good = Object.fromEntries(given.filter(([name]) => !bad.has(name)));
  const values = settingsSchema.parse(good);
  // Only our extension can tell. From other editors, which may send defaults too, a default counts as not set.
  const named: unknown = good[CHOSEN_SETTINGS];
  const chosen = Object.entries(settingsSchema.parse({}))
    .filter(
      ([name, initial]) =>
        name in good && ((Array.isArray(named) && named.includes(name)) || !isDeepStrictEqual(good[name], initial)),
    )
    .map(([name]) => name);
  return {
    settings: { ...values, chosen },
    problems: [...bad].map(([name, message]) => `The setting ossicle.${name} is ignored. ${message}.`),
  };
}
