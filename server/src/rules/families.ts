/** A family is a finding's `kind`. It runs everywhere, in the editor alone, or only where it is asked for. */
export const FAMILIES = {
  spelling: { runs: "everywhere", description: "Misspelled and unknown words." },
  dialect: { runs: "everywhere", description: "US forms in a British text, and the reverse." },
  context: { runs: "everywhere", description: "Real words that are wrong in their sentence." },
  medication: { runs: "in the editor", description: "Dose notations that are known to be misread." },
  abbreviation: { runs: "in the editor", description: "Abbreviations and their definitions." },
  consistency: { runs: "in the editor", description: "Where a document disagrees with itself." },
  statistics: { runs: "in the editor", description: "Numbers that cannot all be right." },
  plain: { runs: "on request", description: "Plain language, for writing to patients." },
} as const;

export type Family = keyof typeof FAMILIES;

export const FAMILY_NAMES = Object.keys(FAMILIES) as Family[];

export function familyOf(ruleId: string): Family {
  return ruleId.split("/", 1)[0] as Family;
}
