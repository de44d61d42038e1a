import {
  DEVICES,
  DIALECTS,
  LANGUAGE_IDS,
  RULE_LEVELS,
  RULE_NAMES,
  type RuleSettings,
  SUMMARY_MODES,
} from "../assistant.js";
import type { AssistantOptions, CheckOptions, FillOptions, SummarizeOptions } from "./api.js";
import { failure } from "./errors.js";

/** A program in JavaScript has no compiler to catch these. */
export function checkOptions(options: AnyOptions): void {
  demand(isRecord(options), "The options must be an object.");
  for (const [name, value] of Object.entries(options)) {
    demand(Object.hasOwn(OPTIONS, name), `There is no option "${name}".`);
    const [isValid, expected] = OPTIONS[name as keyof AnyOptions];
    demand(value === undefined || isValid(value), `The option "${name}" must be ${expected}.`);
  }
}

export function checkText(text: unknown): void {
  demand(typeof text === "string", "The text must be a string.");
}

export function ruleSettingsOf(rules: AssistantOptions["rules"] = {}): RuleSettings {
  const names = typeof rules === "string" ? rules.split(",").map((name) => name.trim()) : rules;
  const settings = Array.isArray(names) ? Object.fromEntries(names.map((name) => [name, "on"])) : names;
  for (const [name, level] of Object.entries(settings)) {
    demand(name === "all" || RULE_NAMES.includes(name), `There is no rule "${name}".`);
    demand(
      RULE_LEVELS.some((known) => known === level),
      `The level of "${name}" must be one of ${RULE_LEVELS.join(", ")}.`,
    );
  }
  return settings;
}

type AnyOptions = AssistantOptions & CheckOptions & FillOptions & SummarizeOptions;
type Expectation = [isValid: (value: unknown) => boolean, expected: string];

const STRING: Expectation = [(value) => typeof value === "string", "a string"];
const BOOLEAN: Expectation = [(value) => typeof value === "boolean", "true or false"];
const MOST_RESULTS = 100;

const OPTIONS: Record<keyof AnyOptions, Expectation> = {
  dialect: oneOf(["any", ...DIALECTS]),
  rules: [(value) => typeof value === "string" || isStrings(value) || isRecord(value), "names, or an object of levels"],
  words: [isStrings, "an array of strings"],
  home: STRING,
  modelStore: STRING,
  device: oneOf(DEVICES),
  signal: [(value) => typeof (value as AbortSignal | null)?.addEventListener === "function", "an AbortSignal"],
  languageId: oneOf(LANGUAGE_IDS),
  context: BOOLEAN,
  top: [(value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MOST_RESULTS, "from 1 to 100"],
  mode: oneOf(SUMMARY_MODES),
  correct: BOOLEAN,
};

function oneOf(values: readonly unknown[]): Expectation {
  return [(value) => values.includes(value), `one of ${values.join(", ")}`];
}

function isStrings(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function isRecord(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function demand(holds: boolean, message: string): void {
  if (!holds) throw failure("OSSICLE_INVALID_ARGUMENT", message);
}
