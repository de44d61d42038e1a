/**
 * Writes the compiled lexicon.
 *
 *     npx tsx lexicons/compile.ts OUT
 */
import { cpSync } from "node:fs";
import { compiledLexicon } from "./build/cache.js";

const [out] = process.argv.slice(2);
if (!out) throw new Error("Usage: compile.ts OUT");
cpSync(await compiledLexicon(), out, { recursive: true });
