import { type Command, Option } from "commander";
import {
  type Assistant,
  isTooLongToSummarize,
  labelledQuotation,
  isWordFile,
  LANGUAGE_IDS,
  languageForPath,
  type ModelSettings,
  type Quotation,
  RERANKERS,
  SUMMARY_CAUTION,
  SUMMARY_LIMIT_CHARACTERS,
  SUMMARY_MODES,
  type SummaryOptions,
  type SummaryResult,
  summaryTooLong,
  UserError,
} from "../assistant.js";
import { optionsForPath } from "./file-options.js";
import { answerJsonLines } from "./json-lines.js";
import { note, print, printable } from "./output.js";
import { ProgressLine } from "./progress-line.js";
import { displayName, readText, STDIN } from "./read-text.js";
import { addDeviceOptions, type Product, withAssistant } from "./session.js";

export function addSummarizeCommand(program: Command, product: Product): void {
  const command = program
    .command("summarize")
    .description("summarize a question or a passage")
    .argument("[file]", "the text to summarize", STDIN)
    .addOption(new Option("--mode <mode>", "what kind of text it is").choices(SUMMARY_MODES).default("auto"))
    .addOption(new Option("--rerank <reranker>", "how the best is chosen").choices(RERANKERS).default("consensus"))
    .option("--no-correct", "do not correct the spelling first")
    .addOption(new Option("--language <id>", "the markup, where the file's name does not say").choices(LANGUAGE_IDS))
    .addOption(new Option("--format <format>", "how the result is printed").choices(["text", "json"]).default("text"))
    .option("--jsonl", 'answer {"text": ...} lines from standard input');
  addDeviceOptions(command).action((file: string, options: SummarizeOptions) =>
    withAssistant(product, options, (assistant) => summarize(assistant, file, options)),
  );
}

interface SummarizeOptions extends SummaryOptions, ModelSettings {
  language?: string;
  format: "text" | "json";
  jsonl?: boolean;
}

/** No character takes more than four bytes, so a larger file is past the limit whatever it holds. */
const FILE_LIMIT = { bytes: 4 * SUMMARY_LIMIT_CHARACTERS, refusal: summaryTooLong };

async function summarize(assistant: Assistant, file: string, options: SummarizeOptions): Promise<void> {
  const { mode, rerank, correct } = options;
  const languageId = options.language ?? languageForPath(file);
  const { options: documentOptions } = await optionsForPath(file);
  const answer = (
    text: string,
    listeners?: Pick<SummaryOptions, "onProgress" | "onWarnings">,
  ): Promise<SummaryResult> =>
    assistant.summarize(text, { ...documentOptions, languageId, mode, rerank, correct, ...listeners });
  if (options.jsonl) {
    if (file !== STDIN) throw new UserError("With --jsonl, texts come from standard input. Name no file.");
    return answerJsonLines("text", answer);
  }

  const progress = new ProgressLine();
  const onProgress = (message: string, share: number): void => progress.showOnTerminal(message, share);
  const onWarnings = (warnings: Quotation[]): void => {
    progress.clear();
    if (options.format === "text") warnings.forEach(noteQuotation);
  };
  const answerFile = async (): Promise<SummaryResult> => {
    if (await isWordFile(file)) {
      const document = await assistant.openWord(file, documentOptions);
      return document.summarize({ mode, rerank, correct, onProgress, onWarnings });
    }
    const text = (await readText(file, FILE_LIMIT)).text.trimEnd();
    if (isTooLongToSummarize(text)) throw summaryTooLong(displayName(file));
    return answer(text, { onProgress, onWarnings });
  };
  const result = await answerFile().finally(() => progress.clear());

  if (options.format === "json") return print(`${JSON.stringify(result)}\n`);
  for (const { from, to } of result.corrections) note(`Corrected before summarizing: ${from} -> ${to}`);
  if (result.notice) note(result.notice);
  await print(`${printable(result.summary)}\n`);
  result.leftOut.filter(({ reason }) => reason !== "warning").forEach(noteQuotation);
  note(SUMMARY_CAUTION);
}

function noteQuotation(quotation: Quotation): void {
  note(labelledQuotation(quotation));
}
