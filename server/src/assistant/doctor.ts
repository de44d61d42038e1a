import type { DeviceStatus } from "../inference/device.js";
import type { ModelStore } from "../inference/store/model-store.js";
import { openAliases } from "../rules/spelling/aliases/alias-index.js";
import { Speller } from "../rules/spelling/speller.js";
import type { ModelHost } from "./model-host.js";
import type { SpellingResources } from "./spelling-resources.js";

/** Tries each part on its own, so that one that is broken does not hide the others. */
export async function examine(spelling: SpellingResources, host: ModelHost): Promise<DoctorReport> {
  return {
    lexiconFolder: spelling.lexiconFolder,
    lexicon: await attempt(() => void new Speller(spelling.lexiconFolder).check("Aspirin.", { accepted: [] })),
    userWordList: spelling.wordListPath("user"),
    hasAliases: await attempt(() => openAliases(spelling.home) !== undefined),
    runtimeVersion: host.runtimeVersion(),
    modelStore: host.storeFolder,
    models: await attempt(() => host.store.list()),
    device: await attempt(() => host.probe()),
  };
}

export interface DoctorReport {
  lexiconFolder: string;
  lexicon: Outcome<void>;
  userWordList: string;
  hasAliases: Outcome<boolean>;
  runtimeVersion?: string;
  modelStore: string;
  models: Outcome<ReturnType<ModelStore["list"]>>;
  device: Outcome<DeviceStatus>;
}

type Outcome<Value> = { value: Value } | { problem: string };

async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}
