import { type ConfigurationScope, Uri, workspace } from "vscode";
import type { ConfigurationRequest } from "vscode-languageclient/node";
import { CHOSEN_SETTINGS } from "../server/src/lsp/protocol.js";

/**
 * The language client reads settings by folder alone, which misses those of a language, such as `"[latex]"`. Nor does
 * it tell a default from a setting that the user has set, and only the second wins over `.ossicle.json`.
 */
export const answerWithScopedSettings: ConfigurationRequest.MiddlewareSignature = async (params, token, next) => {
  const answers = await next(params, token);
  if (!Array.isArray(answers)) return answers;
  return params.items.map(({ section, scopeUri }, index) =>
    section === "ossicle" && scopeUri ? settingsFor(scopeUri) : answers[index],
  );
};

function settingsFor(uri: string): object {
  const scope: ConfigurationScope = workspace.textDocuments.find((open) => `${open.uri}` === uri) ?? Uri.parse(uri);
  const settings = workspace.getConfiguration(undefined, scope);
  const values = settings.get<object>("ossicle", {});
  const isChosen = (name: string): boolean =>
    Object.entries(settings.inspect(`ossicle.${name}`) ?? {}).some(
      ([level, value]) => /^(?!default).+Value$/.test(level) && value !== undefined,
    );
  return { ...values, [CHOSEN_SETTINGS]: Object.keys(values).filter(isChosen) };
}
