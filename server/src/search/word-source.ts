import type { WordKnowledge } from "../lexicon/word-knowledge.js";

/** What search asks of the lexicon. */
export type WordSource = Omit<WordKnowledge, "genericName">;
