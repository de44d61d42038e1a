import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../user-error.js";
import { readManifest, type ModelGroup, type ModelSpec } from "../manifest.js";
import { formatBytes } from "./format-bytes.js";
import { examineFile, isIntact, recallFile } from "./integrity.js";
import { installedFiles, modelFolder, readIndex } from "./layout.js";
import type { Supervision } from "./progress.js";
import { isInFolder } from "./sources.js";

export type { InstallProgress } from "./progress.js";

/**
 * The assembled weights and tokenizers on this machine. Reading it takes no lock and needs no right to write. Whatever
 * changes it is imported on first use, since spelling starts up beside this class and must not pay for that.
 */
export class ModelStore {
  readonly folder: string;
  private bundledSpecs?: ModelSpec[];

  constructor(private readonly options: ModelStoreOptions) {
    this.folder = resolve(options.folder);
  }

  /** The bundled models, with each adopted one in the seat that it took. */
  specs(group?: ModelGroup): ModelSpec[] {
    const adopted = readIndex(this.folder)?.adopted ?? {};
    return this.bundled()
      .filter((spec) => !group || spec.group === group)
      .map((spec) =>
        Object.hasOwn(adopted, spec.name) ? readManifest(join(this.folder, adopted[spec.name]))[0] : spec,
      );
  }

  /** A group's models, less an optional one that is missing, and, where it is installed, a tagger whose model has lost its seat. */
  specsToLoad(group: ModelGroup): ModelSpec[] {
    return [...this.neededOrPresent([group]), ...this.installedTaggers([group])];
  }

  list(): ModelListing[] {
    try {
      return this.specs().map((spec) => this.describe(spec));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // A store that this version cannot use must not take the status or the doctor down with it.
      return this.bundled().map((spec) => listing(spec, "missing", error.message));
    }
  }

  isInstalled(group: ModelGroup): boolean {
    return this.problem(group) === undefined;
  }

  /** Why the group cannot be used, as a message for the user. */
  problem(group: ModelGroup): string | undefined {
    const unusable = this.list().filter((model) => model.group === group && model.problem !== undefined);
    return (unusable.find((model) => model.state === "damaged") ?? unusable[0])?.problem;
  }

  /** The models that installing these groups would add or mend. */
  wanted(groups: readonly ModelGroup[], options: InstallOptions = {}): ModelListing[] {
    return this.list().filter(({ name, group, installed, problem }) => {
      if (installed || !groups.includes(group)) return false;
      return (
        problem !== undefined ||
        this.isAskedFor(
          this.specs(group).find((spec) => spec.name === name)!,
          options,
        )
      );
    });
  }

  /** The most that installing these groups has to download. */
  downloadBytes(groups: readonly ModelGroup[], options?: InstallOptions): number {
    return this.wanted(groups, options).reduce((sum, model) => sum + model.downloadBytes, 0);
  }

  /** The folder with a model's weights and tokenizer. A file that has changed since it was last hashed is hashed now. */
  async locate(name: string): Promise<string> {
    const spec = [...this.specs(), ...this.unseatedTaggers(["summary"])].find((candidate) => candidate.name === name);
    if (!spec) throw new UserError(`There is no model named ${name}.`);
    const folder = modelFolder(this.folder, spec);
    for (const file of installedFiles(spec)) await isIntact(join(folder, file.name), file);
    const { installed, problem } = this.describe(spec);
    if (!installed) throw new UserError(problem ?? `The model ${name} is not installed.`);
    return folder;
  }

  /** Hashes every installed file, whatever its stamp says. */
  async verify(): Promise<ModelListing[]> {
    for (const spec of this.specs()) {
      for (const file of installedFiles(spec)) await examineFile(join(modelFolder(this.folder, spec), file.name), file);
    }
    return this.list();
  }

  /** Installs what is missing and mends what is damaged. Resolves to those models' names. */
  async install(groups: readonly ModelGroup[], options: InstallOptions = {}): Promise<string[]> {
    const { installModels } = await import("./installation.js");
    const { mirror, proxy, noProxy, stallMs, requireRuntime } = this.options;
    // Summaries work without the tagger, and a pack that was made with an adopted model may lack it.
    const taggers = this.unseatedTaggers(groups).filter((spec) => !options.from || isInFolder(options.from, spec));
    const isWanted = (spec: ModelSpec): boolean => this.isNeededOrPresent(spec) || this.isAskedFor(spec, options);
    const specs = [...this.specsOf(groups).filter(isWanted), ...taggers];
    return installModels(this.folder, specs, {
      ...options,
      network: { mirror, proxy, noProxy, stallMs },
      beforeDownload: options.skipRuntimeCheck ? undefined : requireRuntime,
    });
  }

  /** Deletes every version of the groups' models, their unfinished downloads and their adoptions. */
  async remove(groups: readonly ModelGroup[]): Promise<string[]> {
    const { removeParts } = await import("./removal.js");
    return removeParts(this.folder, groups);
  }

  /** Copies installed models to a folder from which `install` takes them on a machine with no network. */
  async pack(destination: string, groups?: readonly ModelGroup[], supervision: Supervision = {}): Promise<string[]> {
    const present = this.list().filter((model) => model.state !== "missing");
    const packed = groups ?? present.map((model) => model.group);
    const specs = [...this.neededOrPresent(packed), ...this.installedTaggers(packed)];
    if (specs.length === 0) throw new UserError("No models are installed. Run `ossicle models install` first.");
    for (const spec of specs) await this.locate(spec.name);
    const { packModels } = await import("./packing.js");
    await packModels(this.folder, specs, resolve(destination), supervision);
    return specs.map((spec) => spec.name);
  }

  /** Installs the models that the trainer, or `pack`, left in `source`, each in the seat of the model it `replaces`. */
  async adopt(source: string, supervision: Supervision = {}): Promise<string[]> {
    const { adoptModels } = await import("./adoption.js");
    return adoptModels(this.folder, this.bundled(), resolve(source), supervision);
  }

  private bundled(): ModelSpec[] {
    return (this.bundledSpecs ??= readManifest(this.options.manifestFolder));
  }

  private unseatedTaggers(groups: readonly ModelGroup[]): ModelSpec[] {
    if (this.specsOf(groups).some(({ hasTagger }) => hasTagger)) return [];
    const taggers = this.bundled().filter(({ group, hasTagger }) => hasTagger && groups.includes(group));
    return taggers.map((spec) => ({ ...spec, onlyTags: true }));
  }

  private installedTaggers(groups: readonly ModelGroup[]): ModelSpec[] {
    return this.unseatedTaggers(groups).filter((spec) => this.describe(spec).installed);
  }

  private specsOf(groups: readonly ModelGroup[]): ModelSpec[] {
    return this.specs().filter((spec) => groups.includes(spec.group));
  }

  private neededOrPresent(groups: readonly ModelGroup[]): ModelSpec[] {
    return this.specsOf(groups).filter((spec) => this.isNeededOrPresent(spec));
  }

  private isNeededOrPresent(spec: ModelSpec): boolean {
    return !spec.isOptional || existsSync(modelFolder(this.folder, spec));
  }

  /** A pack that was made without an optional model still installs. */
  private isAskedFor(optional: ModelSpec, { from, skipOptional }: InstallOptions): boolean {
    return (optional.isJudge || !skipOptional) && (!from || isInFolder(from, optional));
  }

  private describe(spec: ModelSpec): ModelListing {
    const folder = modelFolder(this.folder, spec);
    const command = `\`ossicle models install ${spec.group}\``;
    if (!existsSync(folder)) {
      if (spec.isOptional) return listing(spec, "missing");
      const absent = this.specs(spec.group).filter((other) => !existsSync(modelFolder(this.folder, other)));
      const size = formatBytes(absent.reduce((sum, other) => sum + checkpointBytes(other), 0));
      return listing(
        spec,
        "missing",
        `The ${spec.group} models are not installed. ${command} downloads them (${size}).`,
      );
    }
    const damaged = installedFiles(spec).find((file) => recallFile(join(folder, file.name), file) === "damaged");
    if (!damaged) return listing(spec, "installed");
    const cause = `${join(folder, damaged.name)} is not as it was installed`;
    return listing(spec, "damaged", `The model ${spec.name} is damaged: ${cause}. ${command} mends it.`);
  }
}

export interface ModelStoreOptions {
  folder: string;
  /** Holds the bundled `manifest.json`. */
  manifestFolder: string;
  /** Stands in for https://huggingface.co. The default is `HF_ENDPOINT`. */
  mirror?: string;
  /** The default is `HTTPS_PROXY` or `HTTP_PROXY`. */
  proxy?: string;
  /** Hosts that are reached without the proxy, parted by commas. The default is `NO_PROXY`. */
  noProxy?: string;
  /** Rejects where the models could not run, so that nothing is downloaded in vain. */
  requireRuntime?: (signal?: AbortSignal) => Promise<void>;
  /** How long a download may be silent. */
  stallMs?: number;
}

export interface InstallOptions extends Supervision {
  /** A folder of packed models or of checkpoints. With it, nothing is downloaded. */
  from?: string;
  /** Leaves out a model that its group can do without, but not the judge, which keeps false summaries out. */
  skipOptional?: boolean;
  /** Downloads even where the models cannot run, to be packed for another machine. */
  skipRuntimeCheck?: boolean;
}

export interface ModelListing {
  name: string;
  group: ModelGroup;
  installed: boolean;
  state: "installed" | "missing" | "damaged";
  /** Why its group cannot be used. An optional model may be missing with none. */
  problem?: string;
  downloadBytes: number;
  /** What the model takes once it is installed. */
  diskBytes: number;
}

function listing(spec: ModelSpec, state: ModelListing["state"], problem?: string): ModelListing {
  return {
    name: spec.name,
    group: spec.group,
    installed: state === "installed",
    state,
    problem,
    downloadBytes: checkpointBytes(spec),
    diskBytes: installedFiles(spec).reduce((sum, file) => sum + file.bytes, 0),
  };
}

function checkpointBytes(spec: ModelSpec): number {
  return Object.values(spec.files).reduce((sum, file) => sum + file.bytes, 0);
}
