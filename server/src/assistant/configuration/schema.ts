import * as z from "zod";
import { DIALECTS } from "../../lexicon/dialects.js";
import { ruleLevelSchemas } from "./rule-levels.js";

const LONGEST_GLOB = 500;

const glob = z
  .string()
  .min(1, "It is empty")
  .max(LONGEST_GLOB, `It is longer than ${LONGEST_GLOB} characters`)
  .regex(
    /^(?!!?(?:\.\.(?:[\\/]|$)|~[\\/]|[A-Za-z]:[\\/]|[\\/]{2}))/,
    "A glob starts at this file's folder, and cannot lead out of it",
  );

const SECTION = {
  dialect: z
    .enum(["any", ...DIALECTS])
    .optional()
    .describe("Accept both US and British spellings, or hold the text to one of them."),
  rules: z
    .strictObject({ all: ruleLevelSchemas().spelling.describe("Every family."), ...ruleLevelSchemas() })
    .optional()
    .describe("A family of rules or one rule, to a severity, on or off. All but plain are on."),
  words: z.array(z.string()).optional().describe("Words and phrases to accept, besides those in the word lists."),
  dictionaries: z
    .array(z.string().regex(/\.[dD][iI][cC]$/, "It must name a Hunspell dictionary's .dic file"))
    .optional()
    .describe("Hunspell .dic files whose words to accept. A relative path starts at this file's folder."),
};

/** What `.ossicle.json` may hold. The build writes it out as a JSON Schema. */
export const configurationSchema = z.strictObject({
  $schema: z.string().optional().describe("Where an editor finds this schema. VS Code needs no telling."),
  ...SECTION,
  ignorePaths: z.array(glob).optional().describe("Globs of the files and folders that are never checked or fixed."),
  overrides: z
    .array(z.strictObject({ files: z.union([glob, z.array(glob)]).describe("One glob, or several."), ...SECTION }))
    .optional()
    .describe("What holds for some files alone. A later entry wins, and words and dictionaries add up."),
});

export type Configuration = z.infer<typeof configurationSchema>;
export type SectionSettings = Pick<Configuration, keyof typeof SECTION>;
