import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Device, DeviceStatus } from "../inference/device.js";
import { Inference } from "../inference/inference.js";
import type { LanguageModel } from "../inference/language-model.js";
import type { ModelGroup } from "../inference/manifest.js";
import { ModelStore } from "../inference/store/model-store.js";
import { UserError } from "../user-error.js";
import { defaultModelStore, manifestFolder } from "./folders.js";
import { formatBytes } from "./format-bytes.js";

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

  configure(settings: ModelSettings): void {
    if (isDeepStrictEqual(normalize(settings), this.settings)) return;
    this.settings = normalize(settings);
    this.openStore = undefined;
    this.restart();
  }

  get storeFolder(): string {
    return resolve(this.settings.modelStore ?? defaultModelStore());
  }

  get store(): ModelStore {
    const { mirror, proxy } = this.settings;
    this.openStore ??= new ModelStore({
      folder: this.storeFolder,
      manifestFolder: manifestFolder(this.root),
      mirror,
      proxy,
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
    if (this.isWarm(group) || this.store.isInstalled(group)) return;
    throw new ModelsMissingError(group, this.store.downloadBytes([group]));
  }

  isWarm(group: ModelGroup): boolean {
    return this.openInference?.isWarm(group) ?? false;
  }

  device(): DeviceStatus | undefined {
    return this.openInference?.device();
  }

  probe(): Promise<DeviceStatus> {
    return this.inference.probe();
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
}

export class ModelsMissingError extends UserError {
  override readonly name = "ModelsMissingError";

  constructor(
    readonly group: ModelGroup,
    readonly downloadBytes: number,
  ) {
    super(
      `The ${group} models are not installed. ` +
        `Run "ossicle models install ${group}", which downloads ${formatBytes(downloadBytes)}.`,
    );
  }
}

/** An editor sends an unset setting as an empty string or a zero. */
function normalize({ modelStore, device, threads, mirror, proxy }: ModelSettings): ModelSettings {
  return {
    modelStore: modelStore || undefined,
    device: device ?? "auto",
    threads: threads || undefined,
    mirror: mirror || undefined,
    proxy: proxy || undefined,
  };
}
