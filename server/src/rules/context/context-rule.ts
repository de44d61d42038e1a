import type { SentenceRule } from "../rule.js";

/** context-pass.ts finds these. It is loaded with the models, so that spelling starts without it. */
export const contextRule: SentenceRule = {
  id: "context",
  description: "A real word that seems wrong in its sentence.",
  help: "Another word that looks or sounds like it fits far better. This needs the search models, and on the command line `--context`.",
  severity: "information",
  example: { wrong: "She had a lumber puncture.", right: "She had a lumbar puncture." },
  flagsWords: true,
  scope: "sentence",
};
