import { type Disposable, languages, LanguageStatusSeverity } from "vscode";
import { type Status, withoutLinks } from "../server/src/lsp/protocol.js";
import { DOCUMENT_SELECTOR } from "./document-selector.js";
import { followReadingGrade } from "./reading-grade.js";
import type { Server } from "./server.js";

/** The one language status item: which device the models run on and why, and the reading grade if it is wanted. */
export class StatusItem implements Disposable {
  private readonly item = languages.createLanguageStatusItem("ossicle.status", DOCUMENT_SELECTOR);
  private readonly listeners: Disposable[];
  private state?: string;
  private grade?: number;

  constructor(server: Server) {
    this.item.name = "Ossicle";
    this.item.text = "Ossicle";
    this.item.detail = "starting";
    this.listeners = [
      server.onStatus((status) => this.show(status)),
      followReadingGrade(server, (grade) => {
        this.grade = grade;
        this.showText();
      }),
    ];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
    this.item.dispose();
  }

  private showText(): void {
    const parts = [this.grade && `reading grade ${this.grade}`, this.state].filter(Boolean);
    this.item.text = parts.length > 0 ? `Ossicle: ${parts.join(", ")}` : "Ossicle";
  }

  private show(status: Status): void {
    const [text, detail] = describe(status);
    this.state = text;
    this.showText();
    this.item.detail = withoutLinks(shorten(detail));
    this.item.severity =
      status.problem || status.device?.fellBack ? LanguageStatusSeverity.Warning : LanguageStatusSeverity.Information;
    this.item.command =
      status.missing.length > 0 && !status.problem
        ? { title: "Install Models", command: "ossicle.setUpModels" }
        : { title: "Details", tooltip: detail, command: "ossicle.showDoctor" };
  }
}

function describe({ problem, device, missing }: Status): [text: string, detail: string] {
  if (problem) return ["spelling only", problem];
  if (device) return [DEVICE_NAMES[device.device] ?? device.device, device.reason];
  if (missing.length > 1) return ["spelling only", "word search and summaries need their models"];
  if (missing.length === 1) return ["ready", `the ${missing[0].group} models are not installed`];
  return ["ready", "the models load when they are first needed"];
}

/** The status does not wrap, and a long detail would push its link out of sight. */
function shorten(detail: string): string {
  if (detail.length <= DETAIL_CHARACTERS) return detail;
  const head = detail.slice(0, DETAIL_CHARACTERS);
  return /^.{30,}\.(?= )/.exec(head)?.[0] ?? head.replace(/\s*\S*$/, "…");
}

const DETAIL_CHARACTERS = 56;

const DEVICE_NAMES: Record<string, string> = {
  cpu: "CPU",
  cuda: "CUDA",
  dml: "DirectML",
  coreml: "CoreML",
  webgpu: "WebGPU",
};
