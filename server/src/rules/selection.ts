import { type Directive, OTHER_LANGUAGE } from "../prose/directives.js";
import { FAMILIES, type Family, FAMILY_NAMES, familyOf } from "./families.js";
import { RULES } from "./registry.js";
import { type Rule, SEVERITIES, type Severity } from "./rule.js";
import { otherLanguageRule } from "./spelling/other-language.js";

/**
 * The rules that run, each with its severity. A later layer wins over an earlier one. Within a layer, a rule's id wins
 * over its family, and that over `all`.
 */
export function selectRules(layers: readonly RuleSettings[] = []): ActiveRule[] {
  return RULES.flatMap((rule) => {
    const kind = familyOf(rule.id);
    let { severity } = rule;
    let isOn = FAMILIES[kind].runs === "everywhere";
    for (const level of layers.flatMap((layer) => layer[rule.id] ?? layer[kind] ?? layer.all ?? [])) {
      isOn = level !== "off";
      if (level !== "on" && level !== "off") severity = level;
    }
    return isOn ? { rule, kind, severity } : [];
  });
}

export interface ActiveRule {
  rule: Rule;
  kind: Family;
  severity: Severity;
}

/** By a family, a rule's id, or `all`. `on` keeps the severity that the rule has. */
export type RuleSettings = Readonly<Partial<Record<string, (typeof RULE_LEVELS)[number]>>>;

export const RULE_LEVELS = ["on", "off", ...SEVERITIES] as const;

/** What a setting, a flag or a directive may name. */
export const RULE_NAMES: readonly string[] = [...new Set([...FAMILY_NAMES, ...RULES.map(({ id }) => id)])];

/** The first layer wherever a person reads the findings, and no pipeline can turn red. */
export const EDITOR_RULES: RuleSettings = familiesAt("in the editor", "on");

/** Spelling, dialect and context, which the `spelling` and `severity` settings govern. */
export function spellingFamiliesAt(level: RuleSettings[string]): RuleSettings {
  return familiesAt("everywhere", level);
}

/** Words after a directive that are not all names of rules are a remark, and leave it holding for every rule. */
export function concerns({ name, names, isOurs }: Directive, ruleId: string): boolean {
  const family = familyOf(ruleId);
  // The note on such a passage is all that is said of its words.
  if (name === OTHER_LANGUAGE && ruleId === otherLanguageRule.id) return false;
  if (!isOurs) return FAMILIES[family].runs === "everywhere";
  const namesRules = names.length > 0 && names.every((name) => FAMILY_NAMES.includes(familyOf(name)));
  return !namesRules || names.includes(ruleId) || names.includes(family);
}

function familiesAt(runs: (typeof FAMILIES)[Family]["runs"], level: RuleSettings[string]): RuleSettings {
  return Object.fromEntries(FAMILY_NAMES.filter((name) => FAMILIES[name].runs === runs).map((name) => [name, level]));
}
