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
  /** The onnxruntime-node to load, where it is not the bundled one. */
  runtimeFolder?: string;
  environment?: Record<string, string>;
}

/** Starts on the device that was asked for, and on the CPU where that fails. */
export async function startOnDevice<Started>(
  device: Device,
  _folders: { store: string; root: string },
  start: (launch: Launch) => Promise<Started>,
): Promise<{ started: Started; status: DeviceStatus }> {
  let reason = "it was asked for";
  if (device !== "cpu") {
    const provider = device === "auto" ? "cuda" : device;
    try {
      return { started: await start({ provider }), status: { device: provider, reason: "it loaded", fellBack: false } };
    } catch (error) {
      reason = `${provider} cannot be used: ${(error as Error).message}`;
    }
  }
  const fellBack = device !== "cpu" && device !== "auto";
  return { started: await start({ provider: "cpu" }), status: { device: "cpu", reason, fellBack } };
}
