import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FAMILIES, RULES } from "../../../server/src/assistant.js";
import { open } from "../marked-document.js";

test("each rule has an id of its own", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
});

// test/models/ runs the examples that need the models.
test.each(RULES.filter(({ scope }) => scope !== "sentence"))(
  "$id flags its wrong example, and not its right one",
  async ({ id, example: { wrong, right, dialect } }) => {
    const flags = async (text) => (await open(text, { only: id, dialect }).check()).some(({ rule }) => rule === id);
    expect([await flags(wrong), await flags(right)]).toEqual([true, false]);
  },
);

test("docs/rules.md lists the registry, as `npm run settings` writes it", async () => {
  const code = (text) => `\`${text.replace(/\s*\n\s*/g, " ⏎ ").replaceAll("|", "\\|")}\``;
  const sections = Object.entries(FAMILIES).flatMap(([family, { runs, description }]) => {
    const rows = RULES.filter(({ id }) => id.split("/")[0] === family).map(
      ({ id, description, help, severity, example }) =>
        `| \`${id}\` | ${description} ${help} | ${severity} | ${code(example.wrong)} | ${code(example.right)} |\n`,
    );
    const head = `### ${family}\n\n${description} It runs ${runs}.\n\n| rule | flags | severity | wrong | right |\n|---|---|---|---|---|\n`;
    return rows.length > 0 ? head + rows.join("") : [];
  });
  const [introduction] = readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8").split(HEADING);
  await expect(introduction + HEADING + sections.join("\n")).toMatchFileSnapshot("../../../docs/rules.md");
});

const HEADING = "## The families\n\n";
