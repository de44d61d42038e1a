import { type ChildProcess, fork } from "node:child_process";
import { setPriority } from "node:os";
import { InferenceError } from "./inference-error.js";
import type { Request, Requests, Response } from "./requests.js";

/** A child process that holds ONNX Runtime, so that a long run or a crash never reaches spelling. */
export class InferenceProcess {
  /** The end of what the runtime printed, once the process has ended: some causes are named only there. */
  readonly standardError: Promise<string>;
  private readonly child: ChildProcess;
  private readonly pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private nextId = 0;
  private ended?: Error;

  constructor(
    script: string,
    environment: Record<string, string> | undefined,
    private readonly onCrash: (cause: Error) => void,
  ) {
    this.child = fork(script, {
      // ONNX Runtime reports on its use unless told not to. Inside VS Code, this executable is Electron.
      env: { ...process.env, ...environment, ORT_DISABLE_TELEMETRY: "1", ELECTRON_RUN_AS_NODE: "1" },
      // Little lives in its JavaScript heap, which would otherwise grow by tens of megabytes between collections.
      execArgv: ["--max-semi-space-size=2"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // Under an editor that has no console, Windows would open one for the child. Node's types lack this option.
      ...{ windowsHide: true },
    });
    let printed = "";
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      printed = (printed + text).slice(-STANDARD_ERROR_KEPT);
    });
    this.standardError = new Promise((resolve) => this.child.on("close", () => resolve(printed)));
    this.child.on("message", (response: Response) => this.receive(response));
    this.child.on("error", (error) => this.crash(error.message));
    this.child.on("exit", (code, signal) => {
      // The pipe may outlive the child, as it does at times under Wine, and would keep this process from exiting.
      setTimeout(() => this.child.stderr?.destroy(), LAST_WORDS_MS).unref();
      this.crash(signal ?? `exit code ${code}`);
    });
  }

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  call<Name extends keyof Requests>(
    name: Name,
    ...parameters: Parameters<Requests[Name]>
  ): Promise<Awaited<ReturnType<Requests[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      const request: Request = { id: this.nextId++, name, parameters };
      this.pending.set(request.id, { resolve, reject });
      this.child.send(request);
    });
  }

  /** Lets other processes go first. Systems that forbid this lose nothing but that. */
  runInBackground(): void {
    try {
      if (this.child.pid !== undefined) setPriority(this.child.pid, BACKGROUND_PRIORITY);
    } catch {
      return;
    }
  }

  stop(cause: Error = new InferenceError("The models were unloaded during this request. Try again.")): void {
    this.end(cause);
  }

  private receive(response: Response): void {
    const caller = this.pending.get(response.id);
    this.pending.delete(response.id);
    if ("error" in response) caller?.reject(new InferenceError(response.error));
    else caller?.resolve(response.result);
  }

  private crash(cause: string): void {
    if (this.ended) return;
    const error = new InferenceError(`The model process stopped (${cause}). Your text is unchanged. Try again.`);
    this.end(error);
    this.onCrash(error);
  }

  private end(error: Error): void {
    this.ended ??= error;
    this.child.kill("SIGKILL");
    for (const caller of this.pending.values()) caller.reject(error);
    this.pending.clear();
  }
}

const STANDARD_ERROR_KEPT = 4000;
const LAST_WORDS_MS = 1000;
const BACKGROUND_PRIORITY = 10;
