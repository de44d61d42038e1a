import { isAbsolute, resolve } from "node:path";
import { type Assistant, type ResolvedOptions, resolveOptions } from "../assistant.js";
import { expandHome } from "../disk/expand-home.js";
import type { Editor } from "./editor.js";
import { choicesOf, parseSettings, type Settings } from "./settings.js";
import type { WorkspaceFolders } from "./workspace-folders.js";

/** Gets settings by whichever way the editor has: on request, in a notification, at start-up, or not at all. */
export class Configuration {
  private pushed: Record<string, unknown> = {};
  private machineApplied: Promise<void> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly assistant: Assistant,
    private readonly folders: WorkspaceFolders,
    private readonly onOtherModels: () => void,
  ) {}

  /** `sent` is an object with `ossicle` and `http` sections, or anything else where the editor waits to be asked. */
  reload(sent: unknown): void {
    this.pushed = { ...this.pushed, ...(typeof sent === "object" ? sent : {}) };
    this.machineApplied = this.machineApplied
      .then(() => this.applyMachineSettings())
      .catch((error) => this.editor.reportFailure(error));
  }

  /** No model is looked for, loaded or downloaded before the settings that say where have been applied. */
  async settingsFor(uri?: string): Promise<Settings> {
    await this.machineApplied;
    return this.read(uri);
  }

  /** The settings, and what they and the files above the document make of it. */
  async optionsFor(uri?: string): Promise<ResolvedOptions & { settings: Settings }> {
    const settings = await this.settingsFor(uri);
    const workspaceRoot = this.folders.rootOf(uri);
    const resolved = await resolveOptions(this.folders.placeOf(uri), {
      ...choicesOf(settings),
      workspaceRoot,
      dictionaries: this.dictionaryPaths(settings, workspaceRoot),
      isForReader: true,
      isTrusted: this.editor.extension?.trusted,
    });
    for (const message of [resolved.problem?.message, resolved.notice]) if (message) this.editor.warnOnce(message);
    return { ...resolved, settings };
  }

  private dictionaryPaths({ dictionaries }: Settings, root: string | undefined): string[] {
    // In an untrusted workspace, even the user's own relative path would let the workspace choose what is loaded.
    const base = this.editor.extension?.trusted === false ? undefined : root;
    return dictionaries.map(expandHome).flatMap((path) => {
      if (isAbsolute(path)) return path;
      return base === undefined ? [] : resolve(base, path);
    });
  }

  private async applyMachineSettings(): Promise<void> {
    const [{ device, threads, modelStore, mirror }, http] = await Promise.all([this.read(), this.section("http")]);
    const { proxy, noProxy } = (http ?? {}) as { proxy?: unknown; noProxy?: unknown };
    const hasChanged = this.assistant.configure({
      device,
      threads: threads || undefined,
      modelStore: this.storeFolder(modelStore),
      mirror: mirror || undefined,
      proxy: typeof proxy === "string" && proxy ? proxy : undefined,
      noProxy: Array.isArray(noProxy) ? noProxy.join() : undefined,
    });
    if (hasChanged) this.onOtherModels();
  }

  private storeFolder(setting: string): string | undefined {
    const folder = expandHome(setting);
    if (isAbsolute(folder)) return folder;
    // Most editors start a server in the workspace, which must not decide where the models are.
    if (folder) this.editor.warnOnce("The setting ossicle.modelStore is ignored. It must be an absolute path.");
    return undefined;
  }

  private async read(scopeUri?: string): Promise<Settings> {
    const { settings, problems } = parseSettings(await this.section("ossicle", scopeUri));
    for (const problem of problems) this.editor.warnOnce(problem);
    return settings;
  }

  private async section(section: string, scopeUri?: string): Promise<unknown> {
    const { capabilities, connection } = this.editor;
    const answer = capabilities.workspace?.configuration
      ? await connection.workspace.getConfiguration({ section, scopeUri }).catch(() => undefined)
      : undefined;
    return answer ?? this.pushed[section];
  }
}
