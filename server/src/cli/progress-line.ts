import { formatBytes, type InstallProgress } from "../assistant.js";
import { note, printable } from "./output.js";

/** Progress on stderr: one line that is redrawn on a terminal, and a line for each quarter of a step in a log. */
export class ProgressLine {
  private lastLogged = "";
  private lastDrawn = "";

  show(step: string, share: number): void {
    if (process.stderr.isTTY) return this.showOnTerminal(step, share);
    const line = describe(step, Math.floor(share * 4) / 4);
    if (line !== this.lastLogged) note(line);
    this.lastLogged = line;
  }

  /** For work so short that a log is better off without it. */
  showOnTerminal(step: string, share: number): void {
    this.draw(describe(step, share));
  }

  showInstall({ model, phase, done, total }: InstallProgress): void {
    if (phase === "wait") this.show("Waiting for another install to finish", 0);
    else this.show(`${PHASES[phase]} ${model} (${formatBytes(total)})`, total > 0 ? done / total : 0);
  }

  clear(): void {
    this.draw("");
  }

  private draw(line: string): void {
    if (!process.stderr.isTTY || line === this.lastDrawn) return;
    this.lastDrawn = line;
    process.stderr.cursorTo(0);
    // A line that wrapped could not be redrawn.
    process.stderr.write(printable(line).slice(0, process.stderr.columns - 1));
    process.stderr.clearLine(1);
  }
}

const PHASES = { download: "Downloading", copy: "Copying", assemble: "Assembling", verify: "Verifying" };

function describe(step: string, share: number): string {
  return `${step}: ${Math.floor(share * 100)}%`;
}
