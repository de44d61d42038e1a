import { type ExecuteCommandParams, LSPErrorCodes, ErrorCodes, ResponseError } from "vscode-languageserver";
import * as z from "zod";
import { escapeAs, MODEL_GROUPS, ModelsUnavailableError, UserError } from "../assistant.js";
import { planFixes } from "./code-actions.js";
import { languageOf } from "./documents.js";
import { insertAbbreviationList } from "./abbreviations.js";
import { cancelled, type RequestHandles, signalOf } from "./progress.js";
import { COMMANDS, type ModelsMissing, SEARCH_FORMS } from "./protocol.js";
import { reviewWordDocument } from "./review.js";
import { searchSelection } from "./selection-commands.js";
import type { SelectionResults } from "./selection-results.js";
import type { Session } from "./session.js";
import { summarizeSelection } from "./summarize-selection.js";
import { addWord, wordListPaths } from "./word-lists.js";

/** A command that fails answers with one error, whose message is for the user. */
export async function executeCommand(
  session: Session,
  results: SelectionResults,
  params: ExecuteCommandParams,
  request: RequestHandles,
): Promise<unknown> {
  try {
    return await run(session, results, params, request);
  } catch (error) {
    if (error instanceof ResponseError) throw error;
    if (request.token.isCancellationRequested) throw cancelled();
    // Where the runtime is what is missing, a download would be wasted.
    if (error instanceof ModelsUnavailableError && !session.assistant.status().runtimeProblem) {
      const group = params.command === COMMANDS.summarize ? "summary" : "search";
      const data: ModelsMissing = { missingModels: group, offering: session.models.offer(group) };
      throw new ResponseError(LSPErrorCodes.RequestFailed, error.message, data);
    }
    if (error instanceof UserError) throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    session.editor.logFault(error);
    throw new ResponseError(ErrorCodes.InternalError, `It failed unexpectedly: ${(error as Error).message}`);
  }
}

async function run(
  session: Session,
  results: SelectionResults,
  { command, arguments: [argument = {}] = [] }: ExecuteCommandParams,
  request: RequestHandles,
): Promise<unknown> {
  const { assistant, configuration, models } = session;
  const parse = <Shape extends z.ZodRawShape>(shape: Shape): z.infer<z.ZodObject<Shape>> => {
    const { data, error } = z.object(shape).safeParse(argument);
    if (error)
      throw new ResponseError(ErrorCodes.InvalidParams, `Bad argument to ${command}. ${z.prettifyError(error)}`);
    return data;
  };

  switch (command) {
    case COMMANDS.addWord:
      return addWord(
        session,
        parse({ uri: z.string().optional(), word: z.string(), scope: z.enum(["workspace", "user"]) }),
      );
    case COMMANDS.wordLists:
      return wordListPaths(session, parse({ uri: z.string().optional() }).uri);
    case COMMANDS.planFixes:
      return planFixes(session.documents.require(parse({ uri: z.string() }).uri), signalOf(request.token));
    case COMMANDS.summarize: {
      const selection = parse({ ...SELECTION, id: z.union([z.number(), z.string()]).optional() });
      return summarizeSelection(session, results, selection, request);
    }
    case COMMANDS.escape: {
      const { text, ...document } = parse({ uri: z.string(), languageId: z.string(), text: z.string() });
      return { text: escapeAs(languageOf(document), text) };
    }
    case COMMANDS.review:
      return reviewWordDocument(session, parse({ uri: z.string(), output: z.string().optional() }), request);
    case COMMANDS.insertAbbreviationList:
      return insertAbbreviationList(session, parse({ uri: z.string(), position: POSITION }));
    case COMMANDS.readingGrade: {
      const view = await session.documents.get(parse({ uri: z.string() }).uri)?.view();
      return (await view?.open.readingGrade({ urgency: "background", signal: signalOf(request.token) })) ?? null;
    }
    case COMMANDS.searchSelection: {
      const selection = parse({ ...SELECTION, form: z.enum(SEARCH_FORMS).optional() });
      return searchSelection(session, results, selection, signalOf(request.token));
    }
    case COMMANDS.fill: {
      const { query, uri } = parse({ query: z.string(), uri: z.string().optional() });
      const { settings, options } = await configuration.optionsFor(uri);
      const signal = signalOf(request.token);
      return assistant.fill(query, { top: settings.searchResults, dialect: options.dialect, signal });
    }
    case COMMANDS.installModels: {
      const { groups, ...source } = parse({
        groups: z.array(z.enum(MODEL_GROUPS)).default([...MODEL_GROUPS]),
        from: FOLDER,
        skipOptional: z.boolean().optional(),
      });
      await configuration.settingsFor();
      return models.install(groups, source, request);
    }
    case COMMANDS.installGpu: {
      const { from } = parse({ from: FOLDER });
      await configuration.settingsFor();
      return models.installGpu(from, request);
    }
    case COMMANDS.status:
      await configuration.settingsFor();
      return models.status();
    case COMMANDS.doctor:
      await configuration.settingsFor();
      return assistant.doctor().finally(() => models.publishStatus());
    default:
      throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
  }
}

const POSITION = z.object({ line: z.int().nonnegative(), character: z.int().nonnegative() });
const SELECTION = {
  uri: z.string(),
  range: z.object({ start: POSITION, end: POSITION }),
  present: z.boolean().optional(),
};
const FOLDER = z.string().optional();
