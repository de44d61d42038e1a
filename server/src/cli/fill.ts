import { type Command, Option } from "commander";
import {
  type Assistant,
  DIALECTS,
  type ModelSettings,
  SEARCH_MODELS,
  type SearchOptions,
  UserError,
} from "../assistant.js";
import { optionsForPath } from "./file-options.js";
import { answerJsonLines } from "./json-lines.js";
import { columns, note, print } from "./output.js";
import { STDIN } from "./read-text.js";
import { addDeviceOptions, positiveInteger, type Product, withAssistant } from "./session.js";

export function addFillCommand(program: Command, product: Product): void {
  const command = program
    .command("fill")
    .description("find the words that fit a gap in a sentence")
    .argument("[query...]", "a sentence in quotes, with one operator")
    .usage("[options] <query>")
    .addOption(
      new Option("--model <model>", "which models answer; `both` is DistilBERT and BART")
        .choices(SEARCH_MODELS)
        .default("all"),
    )
    .option("--top <n>", "how many results", positiveInteger, 10)
    .addOption(new Option("--dialect <dialect>", "spell results so, whatever the query does").choices(DIALECTS))
    .addOption(new Option("--format <format>", "how results are printed").choices(["text", "json"]).default("text"))
    .option("--jsonl", 'answer {"query": ...} lines from standard input')
    .addHelpText("after", OPERATORS);
  addDeviceOptions(command).action((queries: string[], options: FillOptions) =>
    withAssistant(product, options, (assistant) => fill(assistant, queries, options)),
  );
}

interface FillOptions extends SearchOptions, ModelSettings {
  format: "text" | "json";
  jsonl?: boolean;
}

const OPERATORS = `
Operators:
  *                       one word; "* *" and "* * *" are two and three
  hyper*  *itis  c*itis   one word of that shape
  [of with by]            these words, best first
  #word                   other words that mean the same here
  {a b c}                 these words in their best order`;

async function fill(assistant: Assistant, queries: string[], options: FillOptions): Promise<void> {
  const { model, top } = options;
  const { dialect } = (await optionsForPath(STDIN, { dialect: options.dialect })).options;
  const answer = (query: string): ReturnType<Assistant["fill"]> => assistant.fill(query, { model, top, dialect });
  if (options.jsonl) {
    if (queries.length > 0) throw new UserError("With --jsonl, queries come from standard input. Give none here.");
    return answerJsonLines("query", answer);
  }
  // Without quotes the shell has put file names in the star's place, so the words cannot just be joined.
  if (queries.length !== 1) throw new UserError('Give one query, in quotes: ossicle fill "a history of * failure"');

  const answered = await answer(queries[0]);
  if (options.format === "json") return print(`${JSON.stringify(answered)}\n`);
  if (answered.notice) note(answered.notice);
  else if (answered.results.length === 0) note("No word fits there.");
  await print(columns(answered.results.map(({ text, probability }) => [text, probability.toFixed(3)])));
}
