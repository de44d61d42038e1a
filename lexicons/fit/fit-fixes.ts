/**
 * Fits the model that decides on automatic fixes, writes its weights, and prints how it does under cross-validation.
 * Run it after a change to the evidence, the ranking or the lexicon's sources.
 *
 *     npx tsx lexicons/fit/fit-fixes.ts --data DIR
 */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readLexiconFiles } from "../../server/src/lexicon/files.js";
import { compiledLexicon } from "../build/cache.js";
import { exampleSets } from "./examples.js";
import { fitSlipModel } from "./fit-slip-model.js";

const { data } = parseArgs({ options: { data: { type: "string" } } }).values;
if (!data) throw new Error("Usage: fit-fixes.ts --data DIR");

const sets = Object.entries(exampleSets(data, readLexiconFiles(await compiledLexicon())));
const { model, report } = fitSlipModel(Object.fromEntries(sets.map(([name, gather]) => [name, gather()])));
const path = new URL("../../server/src/rules/spelling/fix/slip-model.json", import.meta.url);
writeFileSync(path, `${JSON.stringify(model, undefined, 2)}\n`);
console.log(report);
