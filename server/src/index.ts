import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { applyFixes, Assistant, type DocumentOptions } from "./assistant.js";
import { findingAsJson, locateFindings } from "./cli/findings.js";
import type * as Library from "./library/api.js";
import { checkOptions, checkText, ruleSettingsOf } from "./library/arguments.js";
import { Calls } from "./library/calls.js";
import { withCode } from "./library/errors.js";

/** The library: a narrow view of the facade, whose promises are in library/api.d.ts. */
export const createAssistant: typeof Library.createAssistant = async (options = {}) => {
  checkOptions(options);
  const dialect = options.dialect === "any" ? undefined : options.dialect;
  const rules = ruleSettingsOf(options.rules);
  const settings: DocumentOptions = { dialect, rules: [rules], words: options.words && [...options.words] };
  const assistant = new Assistant({
    root: dirname(dirname(fileURLToPath(import.meta.url))),
    // The program may change its working folder later.
    home: options.home && resolve(options.home),
    modelStore: options.modelStore && resolve(options.modelStore),
    device: options.device,
  });
  await assistant
    .open("", "plaintext", settings)
    .check()
    .catch((error) => Promise.reject(withCode(error, "OSSICLE_FILE_UNREADABLE")));

  const calls = new Calls();
  const method =
    <Options extends Library.CallOptions, Result>(work: (text: string, options: Options) => Promise<Result>) =>
    async (text: string, options = {} as Options): Promise<Result> => {
      checkText(text);
      checkOptions(options);
      return calls.run(options.signal, (signal) => work(text, { ...options, signal }));
    };
  const asksForContext = rules.context !== undefined && rules.context !== "off";

  return {
    check: method(
      async (text, { languageId = "plaintext", context = asksForContext, signal }: Library.CheckOptions) => {
        const byteOrderMark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
        const document = assistant.open(text.slice(byteOrderMark.length), languageId, settings);
        if (context) await document.readInContext({ signal });
        const findings = await document.check({ signal });
        return locateFindings("", { byteOrderMark, text: document.text }, findings).map(findingAsJson);
      },
    ),
    fix: method(async (text, { languageId = "plaintext", signal }: Library.TextOptions) =>
      applyFixes(text, await assistant.open(text, languageId, settings).fixes({ signal })),
    ),
    fill: method((query, { top, signal }: Library.FillOptions) => assistant.fill(query, { dialect, top, signal })),
    summarize: method((text, { languageId, mode, correct, signal }: Library.SummarizeOptions) =>
      assistant.summarize(text, { ...settings, languageId, mode, correct, signal }),
    ),
    dispose() {
      calls.dispose();
      assistant.dispose();
    },
  };
};
