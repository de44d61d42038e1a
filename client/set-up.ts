import { type QuickPickItem, window } from "vscode";
import type { DoctorReport, ModelGroup } from "../server/src/assistant.js";
import { COMMANDS, type Status } from "../server/src/lsp/protocol.js";
import { UserError } from "../server/src/user-error.js";
import type { Server } from "./server.js";

/** Each choice states its size, so nothing is fetched before the writer has seen it. */
export async function installModels(server: Server): Promise<void> {
  const { missing, optionalSize, judgeSize } = await server.execute<Status>(COMMANDS.status);
  // With nothing missing, an installation still hashes what is there.
  if (missing.length === 0 && !optionalSize && !judgeSize) return server.execute(COMMANDS.installModels);

  const choices: Source[] = missing.map(({ group, size }) => ({
    label: FEATURES[group],
    description: `downloads ${size}`,
    groups: [group],
  }));
  const groups = missing.map(({ group }) => group);
  if (missing.length > 1) {
    choices.push({ label: "Both", description: `downloads ${missing.map(({ size }) => size).join(" and ")}`, groups });
  }
  const lacksSearch = groups.includes("search");
  if (optionalSize && lacksSearch) {
    const description = `downloads ${optionalSize} less, and is less often right`;
    choices.push({ label: "Word search without ModernBERT", description, groups: ["search"], skipOptional: true });
  } else if (optionalSize) {
    choices.push({
      label: "Better word search: ModernBERT",
      description: `downloads ${optionalSize}`,
      groups: ["search"],
    });
  }
  if (judgeSize) {
    choices.push({ label: "Checked summaries: DeBERTa", description: `downloads ${judgeSize}`, groups: ["summary"] });
  }
  const lacking: ModelGroup[] = [...groups];
  if (optionalSize && !lacksSearch) lacking.unshift("search");
  if (judgeSize) lacking.push("summary");
  for (const group of lacking) {
    const label = `${FEATURES[group]}, from a folder…`;
    choices.push({ label, description: "written by ossicle models pack", groups: [group], isFolder: true });
  }
  const source = await chooseSource("Install Models", choices);
  if (source) await server.execute(COMMANDS.installModels, source);
}

export async function setUpGpu(server: Server): Promise<void> {
  const { gpuSetUp } = await server.execute<Status>(COMMANDS.status);
  if ("obstacle" in gpuSetUp) throw new UserError(gpuSetUp.obstacle);
  const source = await chooseSource("Set Up CUDA for an NVIDIA GPU", [
    { label: "Download with pip", description: `downloads ${gpuSetUp.size}` },
    { label: "From a folder…", description: "that holds the wheels", isFolder: true },
  ]);
  if (source) await server.execute(COMMANDS.installGpu, source);
}

export async function showDoctor(server: Server): Promise<void> {
  const { models, device, modelStore, runtimeVersion } = await server.execute<DoctorReport>(COMMANDS.doctor);
  const lines = [
    `Device: ${"problem" in device ? `none. ${device.problem}` : `${device.value.device}: ${device.value.reason}`}`,
    `ONNX Runtime: ${runtimeVersion ?? "missing"}`,
    `Model store: ${modelStore}`,
    ...("problem" in models
      ? [models.problem]
      : models.value.map(({ name, group, state }) => `${name} (${group}): ${state}`)),
  ];
  for (const line of lines) server.output.info(line);
  server.output.show(true);
}

type Source = QuickPickItem & { groups?: ModelGroup[]; isFolder?: boolean; skipOptional?: boolean };

async function chooseSource(
  title: string,
  choices: Source[],
): Promise<{ groups?: ModelGroup[]; from?: string; skipOptional?: boolean } | undefined> {
  const choice = await window.showQuickPick(choices, { title, placeHolder: "Your text never leaves this machine" });
  if (!choice?.isFolder) return choice && { groups: choice.groups, skipOptional: choice.skipOptional };
  const folders = await window.showOpenDialog({
    title,
    canSelectFiles: false,
    canSelectFolders: true,
    openLabel: "Install",
  });
  return folders && { groups: choice.groups, from: folders[0].fsPath };
}

const FEATURES: Record<ModelGroup, string> = { search: "Word search", summary: "Summaries" };
