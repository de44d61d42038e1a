import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Dialect } from "../../lexicon/dialects.js";
import type { Severity } from "../../rules/rule.js";
import { EDITOR_RULES, type RuleSettings, spellingFamiliesAt } from "../../rules/selection.js";
import { UserError } from "../../user-error.js";
import type { DocumentOptions } from "../open-document.js";
import { WORKSPACE_WORD_LIST } from "../spelling-resources.js";
import type { ConfigurationFile } from "./configuration-file.js";

/**
 * Joins what the user has chosen to the nearest configuration file and word list above a place. Every front end asks
 * here, and so gets the same answer.
 */
export async function resolveOptions(place: Place | undefined, choices: Choices = {}): Promise<ResolvedOptions> {
  const configuration = nearest(CONFIGURATION_FILE, place?.folder);
  const { file, problem } = await read(configuration.path);
  const name = file && place?.name && relative(file.folder, join(place.folder, place.name)).replaceAll(sep, "/");
  const sections = file?.sectionsFor(name) ?? [];
  const isIgnored = Boolean(name && file?.ignores(name));

  const named = sections.flatMap(({ dictionaries }) => dictionaries);
  const loadable = choices.isTrusted === false ? [] : named;
  const missing = loadable.filter(({ path }) => !existsSync(path));
  const dictionaries = loadable.filter((entry) => !missing.includes(entry)).map(({ path }) => path);
  const dialect = choices.dialect ?? sections.findLast((section) => section.dialect)?.dialect;
  const rules = [
    file || choices.isForReader ? EDITOR_RULES : {},
    ...withSeverity(
      sections.flatMap(({ rules }) => rules ?? []),
      choices.severity,
    ),
    ...(choices.rules ?? []),
  ];
  return {
    options: {
      workspaceRoot: wordListFolder(place?.folder) ?? choices.workspaceRoot,
      dialect: dialect === "any" ? undefined : dialect,
      dictionaries: [...new Set([...(choices.dictionaries ?? []), ...dictionaries])],
      words: [...(choices.words ?? []), ...sections.flatMap(({ words }) => words ?? [])],
      rules: isIgnored ? [{ all: "off" }] : rules,
    },
    ignoredBy: isIgnored ? configuration.path : undefined,
    problem: problem ?? missing.at(0)?.missing(),
    notice:
      loadable.length < named.length
        ? `The dictionaries that ${configuration.path} names are not loaded, since the workspace is not trusted.`
        : undefined,
    dependsOn: [
      ...configuration.tried,
      ...nearest(WORKSPACE_WORD_LIST, place?.folder).tried,
      ...missing.map(({ path }) => path),
    ],
  };
}

/** For work whose empty result would read as a clean document: it refuses where no rule would run, or the wrong ones. */
export function requireRules(name: string, { options, ignoredBy, problem }: ResolvedOptions): DocumentOptions {
  if (problem) throw problem;
  if (ignoredBy) throw new UserError(`${name} is left out by ignorePaths in ${ignoredBy}.`);
  return options;
}

/** The nearest folder, from this one up, that holds a word list. */
export function wordListFolder(folder: string | undefined): string | undefined {
  const { path } = nearest(WORKSPACE_WORD_LIST, folder);
  return path && dirname(path);
}

/** Where a text lies. Standard input, an untitled document and a commit message have a folder and no name. */
export interface Place {
  /** An absolute path. */
  folder: string;
  name?: string;
}

/** Flags, or the settings that the user has set. They win over the file, and their words add to its own. */
export interface Choices extends Omit<DocumentOptions, "dialect"> {
  dialect?: Dialect | "any";
  /** Of spelling, dialect and context. */
  severity?: Severity;
  /** A person reads the findings, so the editor's families run even with no configuration file. */
  isForReader?: boolean;
  /** With false, the file chooses nothing that is loaded. */
  isTrusted?: boolean;
}

export interface ResolvedOptions {
  options: DocumentOptions;
  /** The configuration file whose `ignorePaths` cover the place. No rule runs there. */
  ignoredBy?: string;
  /** The file is wrong, or names what is missing. The options lack what it meant to say, so nothing may be fixed. */
  problem?: UserError;
  notice?: string;
  /** The answer may change when one of these files appears, changes or goes. */
  dependsOn: string[];
}

export const CONFIGURATION_FILE = ".ossicle.json";

function nearest(name: string, start: string | undefined): { path?: string; tried: string[] } {
  const tried: string[] = [];
  for (let folder = start; folder !== undefined; folder = folder === dirname(folder) ? undefined : dirname(folder)) {
    const path = join(folder, name);
    tried.push(path);
    if (existsSync(path)) return { path, tried };
  }
  return { tried };
}

async function read(path: string | undefined): Promise<{ file?: ConfigurationFile; problem?: UserError }> {
  if (path === undefined) return {};
  const { ConfigurationFile } = await import("./configuration-file.js");
  try {
    return { file: ConfigurationFile.read(path) };
  } catch (error) {
    if (error instanceof UserError) return { problem: error };
    throw error;
  }
}

/** The user's severity wins over the file's, but switches on nothing that the file has switched off. */
function withSeverity(layers: RuleSettings[], severity: Severity | undefined): RuleSettings[] {
  if (!severity) return layers;
  const switches = layers.map((layer) =>
    Object.fromEntries(Object.entries(layer).map(([name, level]) => [name, level === "off" ? level : "on"] as const)),
  );
  return [...layers, spellingFamiliesAt(severity), ...switches];
}
