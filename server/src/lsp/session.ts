import type { Assistant } from "../assistant.js";
import type { Configuration } from "./configuration.js";
import type { Documents } from "./documents.js";
import type { Editor } from "./editor.js";
import type { ModelSetup } from "./model-setup.js";
import type { WorkspaceFolders } from "./workspace-folders.js";

/** What the handlers of one connection share. */
export interface Session {
  editor: Editor;
  assistant: Assistant;
  configuration: Configuration;
  folders: WorkspaceFolders;
  documents: Documents;
  models: ModelSetup;
}
