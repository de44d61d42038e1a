import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { installTinyStore } from "../fixtures/tiny-store.js";
import { temporaryFolder } from "../protocol/test-editor.js";
import { QUESTION, SENTENCE } from "../protocol/with-tiny-models.js";
import { describeUnlessMissing, findProgram, missingPrograms, ROOT } from "./tools.js";

describeUnlessMissing(missingPrograms("nvim"), "Neovim", () => {
  it("runs all three features with the set-up in the docs", { timeout: 300_000 }, async () => {
    const tiny = await installTinyStore();
    onTestFinished(tiny.dispose);
    const folder = temporaryFolder();
    const [, setUp] = /```lua\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs", "other-editors.md"), "utf8"));
    writeFileSync(join(folder, "init.lua"), setUp);
    writeFileSync(
      join(folder, "ossicle"),
      `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, "dist", "cli.js")}" "$@"\n`,
      { mode: 0o755 },
    );
    writeFileSync(join(folder, "note.md"), `Ménière 😀 give asprin.\n\n${SENTENCE}\n\n${QUESTION}\n`);

    const script = join(import.meta.dirname, "neovim.lua");
    const { stdout } = await promisify(execFile)(
      findProgram("nvim"),
      ["--headless", "--clean", "-n", "-l", script, "init.lua", "note.md"],
      {
        cwd: folder,
        env: {
          ...process.env,
          ...tiny.environment,
          OSSICLE_HOME: folder,
          XDG_STATE_HOME: folder,
          PATH: folder + delimiter + process.env.PATH,
        },
      },
    );
    const seen = JSON.parse(stdout);
    expect(seen).toMatchObject({
      flagged: "asprin",
      fixed: "Ménière 😀 give aspirin.",
      completed: SENTENCE.replace("*", seen.word),
    });
    expect(seen.summary).toMatch(/\p{L}/u);
    expect(seen.question).toContain(seen.summary);
  });
});
