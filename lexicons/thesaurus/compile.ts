/**
 * Writes the compiled thesaurus into the lexicon's folder.
 *
 *     npx tsx lexicons/thesaurus/compile.ts OUT
 */
import { cpSync } from "node:fs";
import { compiledThesaurus } from "./cache.js";

const [out] = process.argv.slice(2);
if (!out) throw new Error("Usage: compile.ts OUT");
cpSync(await compiledThesaurus(), out, { recursive: true });
