import { existsSync, readFileSync } from "node:fs";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { LANGUAGES } from "../../client/document-selector.js";
import { LANGUAGE_IDS } from "../../server/src/assistant.js";
import { COMMANDS } from "../../server/src/lsp/protocol.js";
import { parseSettings, settingsSchema } from "../../server/src/lsp/settings.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const manifest = JSON.parse(read("package.json"));
const declared = Object.entries(z.toJSONSchema(settingsSchema).properties).map(([name, setting]) => ({
  name: `ossicle.${name}`,
  ...setting,
}));

describe("the settings, which `npm run settings` copies from their schema", () => {
  it("are the ones in package.json", async () => {
    const expected = structuredClone(manifest);
    expected.contributes.configuration.properties = Object.fromEntries(
      declared.map(({ name, description, ...setting }, order) => [
        name,
        { ...setting, order, markdownDescription: description, restricted: undefined },
      ]),
    );
    expected.capabilities.untrustedWorkspaces.restrictedConfigurations = declared
      .filter(({ restricted }) => restricted)
      .map(({ name }) => name);
    await expect(`${JSON.stringify(expected, null, 2)}\n`).toMatchFileSnapshot("../../package.json");
  });

  it("are the ones in the docs", async () => {
    const rows = declared.map((setting) => {
      const range = setting.type === "integer" ? `${setting.minimum} to ${setting.maximum}` : undefined;
      const values = setting.enum?.map((value) => `\`${value}\``).join(", ") ?? range ?? setting.type;
      const initial = `\`${JSON.stringify(setting.default)}\``;
      return `| \`${setting.name}\` | ${values} | ${initial} | ${setting.scope} | ${setting.description} |\n`;
    });
    const table = `| Setting | Values | Default | Scope | Meaning |\n|-|-|-|-|-|\n${rows.join("")}`;
    const page = read("docs/settings.md").replace(/^\| Setting .*\n(\|.*\n)*/m, () => table);
    expect(page).toContain(table);
    await expect(await format(page, { parser: "markdown" })).toMatchFileSnapshot("../../docs/settings.md");
  });

  it("never let a workspace choose what is downloaded or run", () => {
    const machine = declared.filter(({ scope }) => scope === "machine").map(({ name }) => name);
    expect(machine).toEqual(expect.arrayContaining(["ossicle.device", "ossicle.modelStore", "ossicle.mirror"]));
  });

  it("lose only the value that is wrong", () => {
    const { settings, problems } = parseSettings({ dialect: "en-AU", severity: "hint", words: null, unheardOf: 1 });
    expect(settings).toMatchObject({ dialect: "any", severity: "hint", words: [] });
    expect(problems).toEqual([expect.stringContaining("ossicle.dialect")]);
  });
});

describe("package.json", () => {
  const { commands, menus, walkthroughs, grammars } = manifest.contributes;

  it("wakes the extension for each language that it hands to the server, and the server reads them", () => {
    const languages = [...LANGUAGES, "scminput"];
    expect(manifest.activationEvents).toEqual(languages.map((language) => `onLanguage:${language}`));
    expect(LANGUAGE_IDS).toEqual(expect.arrayContaining(languages));
    for (const { when } of menus["editor/context"]) expect(when).toContain(`(${languages.join("|")})`);
  });

  it("names no command as the server does, since the language client registers those itself", () => {
    expect(commands.filter(({ command }) => Object.values(COMMANDS).includes(command))).toEqual([]);
  });

  it("has only commands that the docs explain", () => {
    for (const { title } of commands) expect(read("docs/editor.md")).toContain(title);
    for (const command of Object.values(COMMANDS)) expect(read("docs/other-editors.md")).toContain(`\`${command}\``);
  });

  it("names only files that exist", () => {
    const paths = [
      manifest.icon,
      ...grammars.map(({ path }) => path),
      ...walkthroughs[0].steps.map(({ media }) => media.markdown),
    ];
    expect(paths.filter((path) => !existsSync(new URL(`../../${path}`, import.meta.url)))).toEqual([]);
  });
});
