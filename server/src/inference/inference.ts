import { join } from "node:path";
import { isFailureOfRun } from "./device-failure.js";
import { type Device, type DeviceStatus, type Launch, startOnDevice } from "./device.js";
import { InferenceError } from "./inference-error.js";
import { InferenceProcess } from "./inference-process.js";
import { planLanes, type Threads } from "./lanes.js";
import type { LanguageModel } from "./language-model.js";
import type { ModelGroup, ModelSpec } from "./manifest.js";
import { remoteModel } from "./remote-model.js";
import type { ModelStore } from "./store/model-store.js";

export interface InferenceOptions {
  store: ModelStore;
  root: string;
  device: Device;
  threads?: number;
  /** Called when a group loads or unloads. */
  onChange?: () => void;
}

/**
 * Runs each group of models in processes of its own, from first use until it has been idle for a while. So a
 * completion never queues behind a summary, and unloading gives all of the memory back.
 */
export class Inference {
  private readonly groups = new Map<ModelGroup, RunningGroup>();
  private crashTimes: number[] = [];
  private status?: DeviceStatus;
  private deviceFailure?: Error;

  constructor(private readonly options: InferenceOptions) {}

  async use<Result>(
    name: ModelGroup,
    work: (models: LanguageModel[]) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const group = this.groups.get(name) ?? this.startGroup(name);
    group.users++;
    clearTimeout(group.timer);
    try {
      const working = group.loading.then(() =>
        work(group.specs.map((spec) => remoteModel(group.hosts.get(spec)!, spec, signal))),
      );
      return await untilAborted(working, signal);
    } catch (error) {
      if (!group.isOnGpu || !isFailureOfRun(error)) throw error;
      // A GPU can fail long after it loaded, as when another program takes its memory. The CPU takes over.
      this.deviceFailure = error;
      this.unload(name, group);
      return await this.use(name, work, signal);
    } finally {
      if (--group.users === 0) this.planUnloading(name, group, signal?.aborted ?? false);
    }
  }

  isWarm(name: ModelGroup): boolean {
    return this.groups.get(name)?.isLoaded ?? false;
  }

  warm(name: ModelGroup): Promise<void> {
    return this.use(name, () => Promise.resolve());
  }

  /** The device that was last loaded on, and why. */
  device(): DeviceStatus | undefined {
    return this.status;
  }

  /** Finds out which device would be used, with no model. */
  async probe(): Promise<DeviceStatus> {
    return this.onDevice(async (launch) => {
      const host = this.fork(launch, () => undefined);
      await this.prepare(host, launch, { threads: 1, decoderThreads: 1, optionalThreads: 1 }, []);
      host.stop();
    });
  }

  unloadWhenIdle(name: ModelGroup): void {
    const group = this.groups.get(name);
    if (!group) return;
    group.isOutdated = true;
    if (group.users === 0) this.unload(name, group);
  }

  dispose(): void {
    for (const [name, group] of this.groups) this.unload(name, group);
  }

  private startGroup(name: ModelGroup): RunningGroup {
    this.crashTimes = this.crashTimes.filter((time) => Date.now() - time < CRASH_MEMORY_MS);
    if (this.crashTimes.length >= CRASHES_ALLOWED) {
      throw new InferenceError(
        "The model process keeps stopping, so it is left off for a minute. Spelling still works.",
      );
    }
    const specs = this.options.store.specsToLoad(name);
    const state: GroupState = { specs, hosts: new Map(), users: 0, isLoaded: false, isUnloaded: false };
    const group = Object.assign(state, { loading: this.load(name, state) });
    this.groups.set(name, group);
    group.loading.catch(() => this.unload(name, group));
    return group;
  }

  private async load(name: ModelGroup, group: GroupState): Promise<void> {
    const installed = await Promise.all(
      group.specs.map(async (spec) => ({ spec, folder: await this.options.store.locate(spec.name) })),
    );
    const status = await this.onDevice(async (launch) => {
      if (group.isUnloaded) throw new InferenceError("The models were unloaded before they were ready. Try again.");
      const onCrash = (cause: Error): void => {
        // A device that crashes while it loads is only a reason to try the CPU.
        if (!group.isLoaded && launch.provider !== "cpu") return;
        this.crashTimes.push(Date.now());
        this.unload(name, group, cause);
      };
      await Promise.all(
        planLanes(group.specs, launch.provider, this.options.threads).map(({ specs, ...threads }) => {
          const host = this.fork(launch, onCrash);
          for (const spec of specs) group.hosts.set(spec, host);
          if (name === "summary") host.runInBackground();
          return this.prepare(
            host,
            launch,
            threads,
            installed.filter(({ spec }) => specs.includes(spec)),
          );
        }),
      );
    });
    group.isLoaded = true;
    group.isOnGpu = status.device !== "cpu";
    this.options.onChange?.();
  }

  private async onDevice(start: (launch: Launch) => Promise<void>): Promise<DeviceStatus> {
    const { device, store } = this.options;
    this.status = await startOnDevice(device, { storeFolder: store.folder, earlierFailure: this.deviceFailure }, start);
    return this.status;
  }

  private fork(launch: Launch, onCrash: (cause: Error) => void): InferenceProcess {
    return new InferenceProcess(join(this.options.root, "dist", "inference.js"), launch.environment, onCrash);
  }

  /** A failure's `cause` is what the runtime printed. */
  private async prepare(
    host: InferenceProcess,
    { provider }: Launch,
    threads: Threads,
    models: { spec: ModelSpec; folder: string }[],
  ): Promise<void> {
    try {
      await host.call("start", provider, threads);
      for (const { spec, folder } of models) await host.call("load", spec, folder);
    } catch (error) {
      host.stop();
      throw new InferenceError((error as Error).message, { cause: await host.standardError });
    }
  }

  private planUnloading(name: ModelGroup, group: GroupState, wasCancelled: boolean): void {
    if (group.isOutdated) return this.unload(name, group);
    const unloadLater = (): void => {
      group.timer = setTimeout(() => this.unload(name, group), IDLE_MS[name]).unref();
    };
    if (!wasCancelled || name !== "summary") return unloadLater();
    // A run cannot be interrupted, and a summary's can be long: ending the process is what frees the CPU.
    const isIdle = (): boolean => group.isLoaded && ![...group.hosts.values()].some(({ isBusy }) => isBusy);
    group.timer = setTimeout(() => (isIdle() ? unloadLater() : this.unload(name, group)), GRACE_MS);
  }

  private unload(name: ModelGroup, group: GroupState, cause?: Error): void {
    clearTimeout(group.timer);
    group.isUnloaded = true;
    for (const host of group.hosts.values()) host.stop(cause);
    if (this.groups.get(name) !== group) return;
    this.groups.delete(name);
    this.options.onChange?.();
  }
}

interface GroupState {
  specs: ModelSpec[];
  hosts: Map<ModelSpec, InferenceProcess>;
  users: number;
  timer?: NodeJS.Timeout;
  isLoaded: boolean;
  isOnGpu?: boolean;
  isOutdated?: boolean;
  isUnloaded: boolean;
}
type RunningGroup = GroupState & { loading: Promise<void> };

const IDLE_MS: Record<ModelGroup, number> = { search: 15 * 60_000, summary: 3 * 60_000 };
const GRACE_MS = 100;
const CRASHES_ALLOWED = 5;
const CRASH_MEMORY_MS = 60_000;

function untilAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
