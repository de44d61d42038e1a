import { type Command, InvalidArgumentError, Option } from "commander";
import { Assistant, DEVICES, type ModelSettings } from "../assistant.js";
import { note } from "./output.js";

/** Lends an assistant to one command, says why if its device cannot be used, and ends the inference process after. */
export async function withAssistant(
  { root }: Product,
  { device, threads, mirror }: ModelSettings,
  work: (assistant: Assistant) => Promise<void>,
): Promise<void> {
  let saidReason: string | undefined;
  const reportFallback = (): void => {
    const status = assistant.status().device;
    if (!status?.fellBack || status.reason === saidReason) return;
    saidReason = status.reason;
    note(`ossicle: running on ${status.device}. ${status.reason}`);
  };
  const assistant = new Assistant({ root, device, threads, mirror, onStatusChange: reportFallback });
  try {
    await work(assistant);
  } finally {
    assistant.dispose();
  }
}

export interface Product {
  /** The package's folder. */
  root: string;
  version: string;
}

/** The options of every command that runs a model. */
export function addDeviceOptions(command: Command): Command {
  return command
    .addOption(new Option("--device <device>", "where models run").choices(DEVICES).default("auto"))
    .option("--threads <n>", "how many CPU threads models use", positiveInteger);
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(value);
}
