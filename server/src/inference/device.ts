import { explainDeviceFailure } from "./device-failure.js";

export const DEVICES = ["auto", "cpu", "cuda", "dml", "coreml", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];
export type Provider = Exclude<Device, "auto">;

export interface DeviceStatus {
  device: Provider;
  reason: string;
  /** A device that was asked for by name could not be used. */
  fellBack: boolean;
}

/** One way to start an inference process. */
export interface Launch {
  provider: Provider;
  environment?: Record<string, string>;
}

/**
 * Starts on the device that was asked for, and on the CPU where that fails. `auto` tries CUDA alone, and only once it
 * has been set up: the other providers are found on machines where they are no faster than the CPU.
 */
export async function startOnDevice(
  device: Device,
  { storeFolder, earlierFailure }: { storeFolder: string; earlierFailure?: Error },
  start: (launch: Launch) => Promise<void>,
): Promise<DeviceStatus> {
  let reason = ASKED_FOR;
  if (device !== "cpu") {
    const provider = device === "auto" ? "cuda" : device;
    const plan = provider === "cuda" ? await planCuda(storeFolder) : { environment: undefined };
    let cause: string;
    if (earlierFailure) cause = explainDeviceFailure(provider, earlierFailure);
    else if ("reason" in plan) cause = plan.reason;
    else {
      try {
        await start({ provider, environment: plan.environment });
        const reason = device === "auto" ? "CUDA is set up, and it loaded." : ASKED_FOR;
        return { device: provider, reason, fellBack: false };
      } catch (error) {
        cause = explainDeviceFailure(provider, error as Error);
      }
    }
    reason = `${PROVIDER_NAMES[provider]} cannot be used. ${cause}`;
  }
  await start({ provider: "cpu" });
  return { device: "cpu", reason, fellBack: device !== "cpu" && device !== "auto" };
}

const ASKED_FOR = "It was asked for.";
const PROVIDER_NAMES = { cuda: "CUDA", dml: "DirectML", coreml: "Core ML", webgpu: "WebGPU" };

async function planCuda(storeFolder: string): Promise<{ environment: Record<string, string> } | { reason: string }> {
  const { cudaRuntime } = await import("./gpu/runtime.js");
  return cudaRuntime(storeFolder);
}
