#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command, CommanderError } from "commander";
import { addAbbreviationsCommand } from "./abbreviations.js";
import { addAliasesCommand } from "./aliases.js";
import { addCheckCommand } from "./check.js";
import { addDoctorCommand } from "./doctor.js";
import { addFillCommand } from "./fill.js";
import { addGpuCommand } from "./gpu.js";
import { addLspCommand } from "./lsp.js";
import { addModelsCommand } from "./models.js";
import { EXIT_ERROR, guardOutput, reportError } from "./output.js";
import { addReviewCommand } from "./review.js";
import type { Product } from "./session.js";
import { addSummarizeCommand } from "./summarize.js";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const product: Product = { root, version: JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version };

const program = new Command("ossicle")
  .description("Spelling, word search and summaries for medical prose, wholly on this machine.")
  .version(product.version)
  .addHelpText("after", "\nExit status: 0 for success, 1 for findings, 2 for an error.")
  .exitOverride();

addCheckCommand(program, product);
addReviewCommand(program, product);
addAbbreviationsCommand(program, product);
addFillCommand(program, product);
addSummarizeCommand(program, product);
addModelsCommand(program, product);
addAliasesCommand(program, product);
addGpuCommand(program, product);
addLspCommand(program, product);
addDoctorCommand(program, product);

guardOutput();
// Node's own status for a crash is 1, which would read as findings.
process.on("uncaughtException", (error) => {
  reportError(error);
  process.exit();
});

program.parseAsync().catch((error) => {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode === 0 ? 0 : EXIT_ERROR;
  else reportError(error);
});
