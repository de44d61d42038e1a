import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Device, DeviceStatus } from "../inference/device.js";
import { Inference } from "../inference/inference.js";
import type { LanguageModel } from "../inference/language-model.js";
import type { ModelGroup } from "../inference/manifest.js";
import { probeRuntime } from "../inference/runtime-probe.js";
import { ModelStore } from "../inference/store/model-store.js";
import { UserError } from "../user-error.js";
import { defaultModelStore, manifestFolder } from "./folders.js";

/** The model store and the inference process under the current settings. Each is made when it is first needed. */
export class ModelHost {
  private settings: ModelSettings;
  private openStore?: ModelStore;
  private openInference?: Inference;

  constructor(
    private readonly root: string,
    settings: ModelSettings,
    private readonly onChange?: () => void,
  ) {
    this.settings = normalize(settings);
  }

  configure(settings: ModelSettings): boolean {
    if (isDeepStrictEqual(normalize(settings), this.settings)) return false;
    this.settings = normalize(settings);
    this.openStore = undefined;
    this.restart();
    return true;
  }

  get storeFolder(): string {
    return resolve(this.settings.modelStore ?? defaultModelStore());
  }

  get proxy(): string | undefined {
    return this.settings.proxy;
  }

  get store(): ModelStore {
    const { mirror, proxy, noProxy } = this.settings;
    this.openStore ??= new ModelStore({
      folder: this.storeFolder,
      manifestFolder: manifestFolder(this.root),
      mirror,
      proxy,
      noProxy,
      requireRuntime: (signal) => this.requireRuntime(signal),
    });
    return this.openStore;
  }

  async use<Result>(
    group: ModelGroup,
    work: (models: LanguageModel[]) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    this.requireInstalled(group);
    return this.inference.use(group, work, signal);
  }

  async warm(group: ModelGroup): Promise<void> {
    this.requireInstalled(group);
    await this.inference.warm(group);
  }

  requireInstalled(group: ModelGroup): void {
    if (this.isWarm(group)) return;
    const problem = this.runtimeProblem() ?? this.store.problem(group);
    if (problem) throw new ModelsUnavailableError(problem);
  }

  /** Says so where the package holds no ONNX Runtime for this platform, which no download would mend. */
  runtimeProblem(): string | undefined {
    const { platform, arch } = process;
    const binaries = join(this.runtimeFolder, "bin", "napi-v6", platform, arch);
    if (existsSync(join(binaries, "onnxruntime_binding.node"))) return undefined;
    return (
      `ONNX Runtime for ${platform}-${arch} is missing from this build of Ossicle, ` +
      "so word search and summaries cannot run. Spelling does not need it."
    );
  }

  /** Starts the runtime once, since files that are in place may still lack a library of the system's. */
  async requireRuntime(signal?: AbortSignal): Promise<void> {
    const problem = this.runtimeProblem() ?? (await probeRuntime(this.root, signal));
    if (problem) throw new RuntimeUnusableError(`${problem} Nothing was downloaded.`);
  }

  runtimeVersion(): string | undefined {
    const path = join(this.runtimeFolder, "package.json");
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).version : undefined;
  }

  isWarm(group: ModelGroup): boolean {
    return this.openInference?.isWarm(group) ?? false;
  }

  device(): DeviceStatus | undefined {
    return this.openInference?.device();
  }

  async probe(): Promise<DeviceStatus> {
    const problem = this.runtimeProblem();
    if (problem) throw new ModelsUnavailableError(problem);
    return this.inference.probe();
  }

  reload(group: ModelGroup): void {
    this.openInference?.unloadWhenIdle(group);
  }

  restart(): void {
    this.dispose();
    this.onChange?.();
  }

  dispose(): void {
    const inference = this.openInference;
    this.openInference = undefined;
    inference?.dispose();
  }

  private get runtimeFolder(): string {
    return join(this.root, "dist", "node_modules", "onnxruntime-node");
  }

  private get inference(): Inference {
    const { device = "auto", threads } = this.settings;
    this.openInference ??= new Inference({
      store: this.store,
      root: this.root,
      device,
      threads,
      onChange: this.onChange,
    });
    return this.openInference;
  }
}

export interface ModelSettings {
  modelStore?: string;
  device?: Device;
  threads?: number;
  mirror?: string;
  proxy?: string;
  noProxy?: string;
}

/** The models are missing or damaged, or there is no runtime: no other input would fare better. */
export class ModelsUnavailableError extends UserError {}

/** A download was refused, since what it brings could not run. */
export class RuntimeUnusableError extends UserError {}

/** An editor sends an unset setting as an empty string or a zero. */
function normalize({ modelStore, device, threads, mirror, proxy, noProxy }: ModelSettings): ModelSettings {
  return {
    modelStore: modelStore || undefined,
    device: device ?? "auto",
    threads: threads || undefined,
    mirror: mirror || undefined,
    proxy: proxy || undefined,
    noProxy: noProxy || undefined,
  };
}
