import { MessageType, ResponseError } from "vscode-languageserver";
import {
  type Assistant,
  formatBytes,
  gpuDownloadBytes,
  gpuUnsupportedReason,
  MODEL_GROUPS,
  type ModelGroup,
  UserError,
} from "../assistant.js";
import type { Editor } from "./editor.js";
import { installGpu, installModels, type ModelSource } from "./installation.js";
import type { RequestHandles } from "./progress.js";
import { type Download, type Status, STATUS_NOTIFICATION } from "./protocol.js";

/** What the writer is told about the models: the offer to download them, the device, and why they cannot run. */
export class ModelSetup {
  private readonly offered: Set<Download>;
  private failure?: { message: string; at: number };
  private published = "";

  constructor(
    private readonly editor: Editor,
    private readonly assistant: Assistant,
    private readonly onInstalled: () => void,
  ) {
    this.offered = new Set(editor.extension?.offered);
  }

  isInstalled(group: ModelGroup): boolean {
    return this.assistant.isWarm(group) || this.assistant.models.isInstalled(group);
  }

  /** Work that nobody asked for stays away for a while after a failure, which it would only repeat. */
  canRunUnasked(group: ModelGroup): boolean {
    const isRested = Date.now() - (this.failure?.at ?? 0) > REST_AFTER_FAILURE_MS;
    return isRested && !this.assistant.status().runtimeProblem && this.isInstalled(group);
  }

  /** Keeps the status in step with how `work` ends. */
  async watch<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
    try {
      const result = await work;
      this.failure = undefined;
      return result;
    } catch (error) {
      if (!signal?.aborted && error instanceof UserError) this.failure = { message: error.message, at: Date.now() };
      throw error;
    } finally {
      this.publishStatus();
    }
  }

  /** Offers the download, unless it has been offered before. Returns whether it did. */
  offer(group: ModelGroup): boolean {
    if (this.offered.has(group)) return false;
    const { models } = this.assistant;
    const isDamaged = models.list().some((model) => model.group === group && model.state === "damaged");
    const need = isDamaged ? models.problem(group) : `${FEATURES[group]} models that are not installed yet.`;
    this.askToDownload(group, group, need!);
    return true;
  }

  /** Once ever, and so only in our extension: no other editor remembers for us what has been offered. */
  offerOptional(): void {
    if (!this.editor.extension || this.offered.has("optional") || this.optionalBytes() === 0) return;
    this.askToDownload("optional", "search", "Word search is right more often with one more model, ModernBERT.");
  }

  offerJudge(): void {
    if (!this.editor.extension || this.offered.has("judge") || this.judgeBytes() === 0) return;
    this.askToDownload("judge", "summary", "Summaries are true more often with one more model, which checks them.");
  }

  async install(
    groups: ModelGroup[],
    source: ModelSource = {},
    request?: RequestHandles,
  ): Promise<{ installed: string[] }> {
    if (source.skipOptional) this.offered.add("optional");
    try {
      const lacked = { search: this.optionalBytes(), summary: this.judgeBytes() };
      const installed = await installModels(this.editor, this.assistant, groups, source, request);
      if (this.optionalBytes() < lacked.search) this.assistant.reloadModels("search");
      if (this.judgeBytes() < lacked.summary) this.assistant.reloadModels("summary");
      this.editor.say(installed.length > 0 ? "The models are installed." : "The models were installed already.");
      return { installed };
    } finally {
      this.afterInstalling();
    }
  }

  async installGpu(from: string | undefined, request: RequestHandles): Promise<Status["device"]> {
    try {
      await installGpu(this.editor, this.assistant, from, request);
      const { device } = await this.assistant.doctor();
      if ("problem" in device) throw new UserError(device.problem);
      this.editor.say(`CUDA is set up. The device is now ${device.value.device}: ${device.value.reason}`);
      return device.value;
    } finally {
      this.afterInstalling();
    }
  }

  status(): Status {
    const { device, runtimeProblem } = this.assistant.status();
    const missing = MODEL_GROUPS.filter((group) => !this.isInstalled(group));
    const obstacle = gpuUnsupportedReason();
    const [optionalBytes, judgeBytes] = [this.optionalBytes(), this.judgeBytes()];
    return {
      missing: missing.map((group) => ({ group, size: formatBytes(this.assistant.models.downloadBytes([group])) })),
      ...(optionalBytes > 0 && { optionalSize: formatBytes(optionalBytes) }),
      ...(judgeBytes > 0 && { judgeSize: formatBytes(judgeBytes) }),
      offered: [...this.offered],
      gpuSetUp: obstacle ? { obstacle } : { size: formatBytes(gpuDownloadBytes()) },
      device,
      problem: runtimeProblem ?? this.failure?.message,
    };
  }

  /** Our extension has a status item. Other editors hear only of a device that was asked for and is not used. */
  publishStatus(): void {
    if (!this.editor.extension) {
      const { device } = this.assistant.status();
      if (device?.fellBack) this.editor.warnOnce(`The models run on the CPU. ${device.reason}`);
      return;
    }
    try {
      const status = this.status();
      if (JSON.stringify(status) === this.published) return;
      this.published = JSON.stringify(status);
      void this.editor.connection.sendNotification(STATUS_NOTIFICATION, status);
    } catch (error) {
      this.editor.reportFailure(error);
    }
  }

  private askToDownload(download: Download, group: ModelGroup, reason: string): void {
    this.offered.add(download);
    this.publishStatus();
    const size = formatBytes(this.assistant.models.downloadBytes([group]));
    this.editor
      .ask(`${reason} The download is ${size}. Your text stays on this machine.`, ["Download", "Not now"])
      .then((answer) => (answer === "Download" ? this.install([group]) : undefined))
      .catch((error) => {
        if (error instanceof UserError) this.editor.say(error.message, MessageType.Error);
        else if (!(error instanceof ResponseError)) this.editor.reportFailure(error);
      });
  }

  private optionalBytes(): number {
    const { models } = this.assistant;
    return models.downloadBytes(["search"]) - models.downloadBytes(["search"], { skipOptional: true });
  }

  private judgeBytes(): number {
    const { models } = this.assistant;
    return models.isInstalled("summary") ? models.downloadBytes(["summary"]) : 0;
  }

  private afterInstalling(): void {
    this.failure = undefined;
    this.publishStatus();
    this.onInstalled();
  }
}

const FEATURES: Record<ModelGroup, string> = { search: "Word search needs", summary: "Summaries need" };
const REST_AFTER_FAILURE_MS = 60_000;
