import type { Command } from "commander";
import { type Assistant, formatBytes, gpuDownloadBytes, gpuUnsupportedReason, UserError } from "../assistant.js";
import { superviseInstall } from "./installing.js";
import { note, print } from "./output.js";
import { type Product, withAssistant } from "./session.js";

export function addGpuCommand(program: Command, product: Product): void {
  const gpu = program.command("gpu").description("run the models on an NVIDIA GPU");
  gpu
    .command("install")
    .description("set up the CUDA provider and CUDA's libraries in the model store, with your pip")
    .option("--from <dir>", "take the wheels from a folder, with no network")
    .action(({ from }: { from?: string }) => withAssistant(product, {}, (assistant) => install(assistant, from)));
  gpu
    .command("remove")
    .description("delete them from the model store")
    .action(() => withAssistant(product, {}, remove));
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

async function remove(assistant: Assistant): Promise<void> {
  await print((await assistant.removeGpu()) ? "Removed the CUDA provider.\n" : "There was nothing to remove.\n");
}
