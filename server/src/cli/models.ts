import { Argument, type Command, Option } from "commander";
import {
  type Assistant,
  formatBytes,
  MODEL_GROUPS,
  type ModelGroup,
  type ModelListing,
  RuntimeUnusableError,
  UserError,
} from "../assistant.js";
import { superviseInstall } from "./installing.js";
import { columns, note, print, reportError } from "./output.js";
import { type Product, withAssistant } from "./session.js";

export function addModelsCommand(program: Command, product: Product): void {
  const models = program.command("models").description("manage the models for word search and summaries");
  const withStore = (work: (store: Store) => Promise<void>, mirror?: string): Promise<void> =>
    withAssistant(product, { mirror }, (assistant) => work(assistant.models));

  models
    .command("install")
    .description("download, verify and assemble the models that are missing or damaged")
    .addArgument(groupArgument().default("all"))
    .option("--from <dir>", "take them from a folder that `models pack` wrote, with no network")
    .addOption(new Option("--mirror <url>", "download from here and not from huggingface.co").conflicts("from"))
    .option("--skip-optional", "leave out ModernBERT: word search is then smaller, quicker and less often right")
    .option("--skip-runtime-check", "download even if they cannot run here, to pack them for another machine")
    .action((choice: GroupChoice, options: InstallFlags) =>
      withStore((store) => install(store, groupsOf(choice), options), options.mirror),
    );
  models
    .command("list")
    .description("show which models are installed")
    .action(() => withStore(list));
  models
    .command("verify")
    .description("hash the installed models")
    .action(() => withStore(verify));
  models
    .command("remove")
    .description("delete models from the store")
    .addArgument(groupArgument().default("all"))
    .action((choice: GroupChoice) => withStore((store) => remove(store, groupsOf(choice))));
  models
    .command("pack")
    .description("write the installed models to a folder, for a machine with no network")
    .argument("<dir>")
    .addArgument(groupArgument())
    .action((folder: string, choice?: GroupChoice) =>
      withStore((store) => pack(store, folder, choice && groupsOf(choice))),
    );
  models
    .command("adopt")
    .description("install a model that you trained, in the seat of the one that it replaces")
    .argument("<dir>")
    .action((folder: string) => withStore((store) => adopt(store, folder)));
}

export function describeModel({ name, group, state, downloadBytes, diskBytes }: ModelListing): string[] {
  if (state === "missing") return [name, group, "not installed", `${formatBytes(downloadBytes)} to download`];
  return [name, group, state, `${formatBytes(diskBytes)} on disk`];
}

export function problemsOf(models: ModelListing[]): string[] {
  return [...new Set(models.flatMap((model) => model.problem ?? []))];
}

type Store = Assistant["models"];
type GroupChoice = ModelGroup | "all";

interface InstallFlags {
  from?: string;
  mirror?: string;
  skipOptional?: boolean;
  skipRuntimeCheck?: boolean;
}

function groupArgument(): Argument {
  return new Argument("[group]", "which models").choices([...MODEL_GROUPS, "all"]);
}

function groupsOf(choice: GroupChoice): readonly ModelGroup[] {
  return choice === "all" ? MODEL_GROUPS : [choice];
}

function install(store: Store, groups: readonly ModelGroup[], flags: InstallFlags): Promise<void> {
  const { from, skipOptional, skipRuntimeCheck } = flags;
  const wanted = store.wanted(groups, flags);
  if (wanted.length > 0) {
    const source =
      from === undefined ? `${formatBytes(store.downloadBytes(groups, flags))} to download` : `from ${from}`;
    const onDisk = formatBytes(wanted.reduce((sum, model) => sum + model.diskBytes, 0));
    note(`Installing ${wanted.map((model) => model.name).join(", ")}: ${source}, ${onDisk} in ${store.folder}`);
  }
  return superviseInstall(async (supervision) => {
    const names = await store
      .install(groups, { ...supervision, from, skipOptional, skipRuntimeCheck })
      .catch((error) => {
        if (!(error instanceof RuntimeUnusableError)) throw error;
        throw new UserError(`${error.message} To pack the models for another machine, add --skip-runtime-check.`);
      });
    return names.length > 0 ? `Installed ${names.join(", ")}.` : "The models are in place already.";
  });
}

async function list(store: Store): Promise<void> {
  const models = store.list();
  await print(columns(models.map(describeModel)));
  for (const problem of problemsOf(models)) note(problem);
}

async function verify(store: Store): Promise<void> {
  const models = await store.verify();
  await print(columns(models.map(describeModel)));
  // One group without the other is a sound store. With no model at all, nothing has been verified.
  const isEmpty = models.every(({ state }) => state === "missing");
  const unsound = isEmpty ? models : models.filter(({ state }) => state === "damaged");
  for (const problem of problemsOf(unsound)) reportError(new UserError(problem));
}

async function remove(store: Store, groups: readonly ModelGroup[]): Promise<void> {
  const names = await store.remove(groups);
  await print(names.length > 0 ? `Removed ${names.join(", ")}.\n` : "There was nothing to remove.\n");
}

function pack(store: Store, folder: string, groups?: readonly ModelGroup[]): Promise<void> {
  return superviseInstall(async (supervision) => {
    const names = await store.pack(folder, groups, supervision);
    return `Packed ${names.join(", ")} into ${folder}.`;
  });
}

function adopt(store: Store, folder: string): Promise<void> {
  return superviseInstall(async (supervision) => `Adopted ${(await store.adopt(folder, supervision)).join(", ")}.`);
}
