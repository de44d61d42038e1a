import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import {
  type Assistant,
  type Choices,
  DIALECTS,
  LANGUAGE_IDS,
  type ModelSettings,
  RULE_NAMES,
  type RuleSettings,
  UserError,
} from "../assistant.js";
import { checkFile, type FileOptions } from "./check-file.js";
import { optionsForPath } from "./file-options.js";
import { findFiles } from "./find-files.js";
import { formatAsJson, formatAsText, type LocatedFinding } from "./findings.js";
import { isExpected, note, print, reportError, reportFindings } from "./output.js";
import { displayName, FileError, STDIN } from "./read-text.js";
import { formatAsSarif } from "./sarif.js";
import { addDeviceOptions, type Product, withAssistant } from "./session.js";

export function addCheckCommand(program: Command, product: Product): void {
  const command = program
    .command("check")
    .description("check the spelling of files, folders or standard input")
    .argument("<path...>", "files, folders, or - for standard input")
    .addOption(new Option("--format <format>", "how findings are printed").choices(FORMATS).default("text"))
    .option("--fix", "make the corrections that are safe, and report the rest")
    .addOption(new Option("--diff", "print what --fix would change, and change nothing").conflicts("format"))
    .option("--rules <list>", "also run these families or rules, parted by commas; or all", collectRules)
    .option("--context", "also read each sentence with the search models")
    .addOption(new Option("--dialect <dialect>", "flag the other dialect's forms").choices(["any", ...DIALECTS]))
    .addOption(new Option("--language <id>", "the markup, where the file's name does not say").choices(LANGUAGE_IDS))
    .option("--dictionary <file.dic>", "also accept a Hunspell dictionary's words; may be repeated", collectPaths)
    .option("--docx", "take the Word documents in a folder too")
    .option("--exclude <glob>", "leave these out of a folder; may be repeated", collect);
  addDeviceOptions(command).action((paths: string[], options: CheckOptions) =>
    withAssistant(product, options, (assistant) => check(assistant, product, paths, options)),
  );
}

const FORMATS = ["text", "json", "sarif"] as const;

interface CheckOptions extends FileOptions, ModelSettings {
  format: (typeof FORMATS)[number];
  exclude?: string[];
  docx?: boolean;
  dialect?: Choices["dialect"];
  dictionary?: string[];
  rules?: RuleSettings;
}

async function check(assistant: Assistant, product: Product, paths: string[], options: CheckOptions): Promise<void> {
  options.fix &&= !options.diff;
  const fixesToStdout = options.fix && paths.includes(STDIN);
  if (fixesToStdout && paths.length > 1) {
    throw new UserError("With --fix, the text from standard input goes to stdout, so - must be the only path.");
  }
  options.context ||= options.rules?.context !== undefined;
  if (options.context) assistant.requireModels("search");
  // What would fail every file, such as a missing dictionary, is said once.
  await assistant.open("", "plaintext", { dictionaries: options.dictionary }).check();
  const write = fixesToStdout ? (report: string) => void process.stderr.write(report) : print;

  const findingsByFile: LocatedFinding[][] = [];
  const failures: string[] = [];
  const fail = (error: unknown, path: string): void => {
    if (!isExpected(error)) throw error;
    const message =
      error instanceof FileError ? error.message : `${displayName(path)} was not checked. ${error.message}`;
    // A wrong configuration file fails every file below it alike.
    if (failures.includes(message)) return;
    reportError(new UserError(message));
    failures.push(message);
  };
  const unreadable = new Map<string, unknown>();
  const files = await findFiles(paths, options, (error, folder) => unreadable.set(folder, error));
  for (const file of [...unreadable.keys(), ...files]) {
    try {
      const { options: documentOptions, ignoredBy } = await optionsForPath(file, choicesOf(options));
      if (ignoredBy) {
        if (paths.includes(file)) note(`ossicle: ${file} is left out by ignorePaths in ${ignoredBy}.`);
        continue;
      }
      if (unreadable.has(file)) throw unreadable.get(file);
      const findings = await checkFile(assistant, file, options, documentOptions);
      if (findings.length > 0) reportFindings();
      if (options.diff) continue;
      if (options.format === "text") await write(formatAsText(findings));
      else findingsByFile.push(findings);
    } catch (error) {
      fail(error, file);
    }
  }

  // Where no file could be checked, an empty report would read as a clean one.
  if (options.format === "text" || (failures.length > 0 && findingsByFile.length === 0)) return;
  const findings = findingsByFile.flat();
  await write(options.format === "json" ? formatAsJson(findings) : formatAsSarif(findings, failures, product));
}

function choicesOf({ dialect, dictionary, rules = {}, context }: CheckOptions): Choices {
  return { dialect, dictionaries: dictionary, rules: [rules, context ? { context: "on" } : {}] };
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectRules(list: string, earlier?: RuleSettings): RuleSettings {
  const names = list.split(",").map((name) => name.trim());
  const unknown = names.find((name) => name !== "all" && !RULE_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new InvalidArgumentError(`There is no rule "${unknown}". There are all, ${RULE_NAMES.join(", ")}.`);
  }
  return { ...earlier, ...Object.fromEntries(names.map((name) => [name, "on"])) };
}

export function collectPaths(value: string, earlier?: string[]): string[] {
  return collect(resolve(value), earlier);
}
