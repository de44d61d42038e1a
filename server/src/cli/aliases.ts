import type { Command } from "commander";
import type { Assistant } from "../assistant.js";
import { print } from "./output.js";
import { ProgressLine } from "./progress-line.js";
import { explainFileError } from "./read-text.js";
import { type Product, withAssistant } from "./session.js";

export function addAliasesCommand(program: Command, product: Product): void {
  program
    .command("aliases")
    .description("manage the corrector's knowledge base")
    .command("import")
    .description("add a Wikipedia dump's titles and redirects to the corrector")
    .argument("<dump>", "a pages-articles dump, .xml or .xml.bz2")
    .action((dump: string) => withAssistant(product, {}, (assistant) => importDump(assistant, dump)));
}

async function importDump(assistant: Assistant, dump: string): Promise<void> {
  const progress = new ProgressLine();
  try {
    const { pages, titles, redirects } = await assistant
      .importAliases(dump, (read, total) => progress.show(`Reading ${dump}`, total > 0 ? read / total : 0))
      .finally(() => progress.clear());
    await print(`Read ${pages} pages: ${titles} titles and ${redirects} redirects.\n`);
  } catch (error) {
    throw explainFileError(error, `Cannot import ${dump}`);
  }
}
