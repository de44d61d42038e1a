import * as z from "zod";
import { FAMILIES } from "../../rules/families.js";
import { RULES } from "../../rules/registry.js";
import { RULE_LEVELS } from "../../rules/selection.js";

/** A key for each family and rule, as both the editor's settings and `.ossicle.json` have them. */
export function ruleLevelSchemas(): Record<string, z.ZodOptional<z.ZodEnum<{ [Level in RuleLevel]: Level }>>> {
  const described = [...Object.entries(FAMILIES), ...RULES.map((rule) => [rule.id, rule] as const)];
  return Object.fromEntries(
    described.map(([name, { description }]) => [name, z.enum(RULE_LEVELS).optional().meta({ description })]),
  );
}

type RuleLevel = (typeof RULE_LEVELS)[number];
