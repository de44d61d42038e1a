import type { Command } from "commander";
import { type Assistant, formatBytes, gpuDownloadBytes, gpuUnsupportedReason, UserError } from "../assistant.js";
import { superviseInstall } from "./installing.js";
import { note } from "./output.js";
import { type Product, withAssistant } from "./session.js";

export function addGpuCommand(program: Command, product: Product): void {
  program
    .command("gpu")
    .description("run the models on an NVIDIA GPU")
    .command("install")
    .description("set up the CUDA provider and CUDA's libraries in the model store, with your pip")
    .option("--from <dir>", "take the wheels from a folder, with no network")
    .action(({ from }: { from?: string }) => withAssistant(product, {}, (assistant) => install(assistant, from)));
}

async function install(assistant: Assistant, from?: string): Promise<void> {
  const obstacle = gpuUnsupportedReason();
  if (obstacle) throw new UserError(obstacle);
  if (from === undefined) note(`Setting up CUDA, which downloads ${formatBytes(gpuDownloadBytes())} at most.`);
  await superviseInstall(async (supervision) =>
    (await assistant.installGpu({ ...supervision, from }))
      ? "Installed the CUDA provider. `ossicle doctor` says whether it loads."
      : "The CUDA provider is in place already.",
  );
}
