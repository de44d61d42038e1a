import { commands, type ExtensionContext, type Uri, workspace } from "vscode";
import { SWITCH_OFF_COMMAND } from "../server/src/lsp/protocol.js";
import { insertAbbreviations } from "./abbreviations.js";
import { fixAll } from "./fix-all.js";
import { installModels, setUpGpu, showDoctor } from "./set-up.js";
import { reviewWordDocument } from "./review.js";
import { searchPhrase } from "./search-box.js";
import { searchSelection } from "./search-selection.js";
import { Server } from "./server.js";
import { openWordList } from "./spelling.js";
import { StatusItem } from "./status-item.js";
import { SummaryPreview } from "./summary-preview.js";
import { switchOffRule } from "./switch-off-rule.js";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const started = (server = new Server(context));
  const preview = new SummaryPreview(started, context.extensionUri);
  const handlers: Record<string, (...parameters: never[]) => unknown> = {
    "ossicle.summarizeSelection": () => preview.summarizeSelection(),
    "ossicle.useSummary": preview.use.bind(preview),
    "ossicle.searchPhrase": () => searchPhrase(started),
    "ossicle.rankWords": () => searchSelection(started, "choice"),
    "ossicle.findSynonyms": () => searchSelection(started, "synonym"),
    "ossicle.orderWords": () => searchSelection(started, "order"),
    "ossicle.reviewWordDocument": (uri?: Uri) => reviewWordDocument(started, uri),
    "ossicle.fixAll": () => fixAll(started),
    "ossicle.insertAbbreviations": () => insertAbbreviations(started),
    "ossicle.openWordList": () => openWordList(started),
    "ossicle.setUpModels": () => installModels(started),
    "ossicle.setUpGpu": () => setUpGpu(started),
    "ossicle.showDoctor": () => showDoctor(started),
    "ossicle.restart": () => started.restart(),
    [SWITCH_OFF_COMMAND]: switchOffRule,
  };

  context.subscriptions.push(
    preview,
    new StatusItem(started),
    workspace.onDidGrantWorkspaceTrust(() => started.restart()),
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(name, async (...parameters: never[]) => {
        try {
          return await handler(...parameters);
        } catch (error) {
          return started.showFailure(error);
        }
      }),
    ),
  );
  await started.start();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
