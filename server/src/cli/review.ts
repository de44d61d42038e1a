import { type Command, Option } from "commander";
import {
  type Assistant,
  type Choices,
  describeReview,
  requireRules,
  DIALECTS,
  type ModelSettings,
  type RuleSettings,
} from "../assistant.js";
import { collectPaths, collectRules } from "./check.js";
import { optionsForPath } from "./file-options.js";
import { note, print, printable, reportFindings } from "./output.js";
import { ProgressLine } from "./progress-line.js";
import { addDeviceOptions, type Product, withAssistant } from "./session.js";

export function addReviewCommand(program: Command, product: Product): void {
  const command = program
    .command("review")
    .description("write a copy of a Word document, with tracked changes and comments")
    .argument("<file.docx>", "the document, which is never written")
    .option("--output <path>", "where the copy goes, in place of FILE.reviewed.docx; it may replace a file")
    .option("--rules <list>", "also run these families or rules, parted by commas; or all", collectRules)
    .option("--no-context", "do not read each sentence with the search models")
    .addOption(new Option("--dialect <dialect>", "flag the other dialect's forms").choices(["any", ...DIALECTS]))
    .option("--dictionary <file.dic>", "also accept a Hunspell dictionary's words; may be repeated", collectPaths);
  addDeviceOptions(command).action((path: string, options: ReviewOptions) =>
    withAssistant(product, options, (assistant) => review(assistant, path, options)),
  );
}

interface ReviewOptions extends ModelSettings {
  context: boolean;
  dialect?: Choices["dialect"];
  dictionary?: string[];
  rules?: RuleSettings;
  output?: string;
}

async function review(assistant: Assistant, path: string, options: ReviewOptions): Promise<void> {
  const { output, context, dialect, dictionary: dictionaries, rules = {} } = options;
  const resolved = await optionsForPath(path, { dialect, dictionaries, rules: [rules], isForReader: true });
  const documentOptions = requireRules(path, resolved);
  const progress = new ProgressLine();
  const reviewed = await assistant
    .review(path, {
      ...documentOptions,
      output,
      context,
      onProgress: (step, share) => progress.showOnTerminal(step, share),
    })
    .finally(() => progress.clear());

  if (reviewed.findings > 0) reportFindings();
  for (const notice of reviewed.notices) note(`ossicle: ${notice}`);
  await print(printable(`${reviewed.output}: ${describeReview(reviewed)}\n`));
}
