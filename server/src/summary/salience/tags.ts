/** Why a clause is quoted, in the order in which a reader needs them. */
export const PROSE_REASONS = ["diagnosis", "result", "plan", "medication", "caveat"] as const;
export const REASONS = ["warning", "request", ...PROSE_REASONS] as const;
export type Reason = (typeof REASONS)[number];

/**
 * The tagger's outputs for each word, in order. A `vital` word is one that a summary of prose must keep, a `source`
 * stands in a sentence that such a summary draws on, and a `message` in a text that is summarized as a question.
 */
export const TAGS = [...REASONS, "vital", "source", "message"] as const;
export type Tag = (typeof TAGS)[number];
