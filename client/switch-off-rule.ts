import { ConfigurationTarget, Uri, window, workspace } from "vscode";

/** Writes the narrowest settings that name any rule, or else the workspace's, or with no workspace the user's. */
export async function switchOffRule({ uri, rule }: { uri: string; rule: string }): Promise<void> {
  const settings = workspace.getConfiguration("ossicle", Uri.parse(uri));
  const { globalValue, workspaceValue, workspaceFolderValue } = settings.inspect<object>("rules") ?? {};
  const [target, rules, whose] =
    workspace.workspaceFile && workspaceFolderValue
      ? [ConfigurationTarget.WorkspaceFolder, workspaceFolderValue, "this folder's"]
      : workspace.workspaceFolders?.length
        ? [ConfigurationTarget.Workspace, workspaceValue, "the workspace's"]
        : [ConfigurationTarget.Global, globalValue, "your"];
  await settings.update("rules", { ...rules, [rule]: "off" }, target);
  void window.showInformationMessage(`Ossicle: ${rule} is now off, under ossicle.rules in ${whose} settings.`);
}
