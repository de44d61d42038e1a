// The values that front ends offer. They stand apart from the features, so that listing them loads no feature.

export { DIALECTS } from "../lexicon/dialects.js";
export const MODEL_GROUPS = ["search", "summary"] as const;
export const SEARCH_MODELS = ["distilbert", "bart", "modernbert", "both", "all"] as const;
export const SUMMARY_MODES = ["auto", "question", "prose"] as const;
export const RERANKERS = ["consensus", "coverage", "length"] as const;
