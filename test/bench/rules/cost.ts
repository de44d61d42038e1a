import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DOCUMENT_LIMIT_BYTES, EDITOR_RULES, type RuleSettings } from "../../../server/src/assistant.js";
import { readProse } from "../rows.js";
import { median, printRounded, ROOT } from "../speed/bench.js";
import { measureNode } from "../speed/process.js";
import type { RulesBench } from "./bench.js";

/** CPU time through the facade, once the code and the lexicon are warm. With `limit`, that many kilobytes are checked. */
export async function cost({ data, limit = 1000, assistant }: RulesBench): Promise<void> {
  const joined = (...sets: string[]) =>
    sets
      .flatMap((set) => readProse(data, set))
      .join("\n\n")
      .slice(0, limit * 1000);
  const texts = { notes: joined("clinical-notes-dev", "pubmed-dev"), papers: joined("pmc-articles-dev") };
  const rows = [];
  for (const [name, text] of Object.entries(texts)) {
    const runs = Object.entries(CONTENDERS).map(([rules, settings]) => ({ rules, settings, full: [], strokes: [] }));
    // They take turns, so that a busy moment falls on all of them. The first round warms them up.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const { settings, full, strokes } of runs) {
        const document = assistant.open(text, "markdown", { rules: [settings] });
        const check = () => document.checkBriefly();
        full.push(await cpuTime(check));
        for (let stroke = 1; stroke <= KEYSTROKES; stroke++) {
          const at = Math.floor((text.length * stroke) / (KEYSTROKES + 1));
          const typed = `${document.text.slice(0, at)}e${document.text.slice(at)}`;
          strokes.push(await cpuTime(() => (document.update(typed), check())));
        }
      }
    }
    const medians = runs.map(({ full, strokes }) => [median(full.slice(1)), median(strokes.slice(KEYSTROKES))]);
    for (const [index, [full, stroke]] of medians.entries()) {
      rows.push([`${name}, ${runs[index].rules}`, full, full / medians[0][0], stroke, stroke / medians[0][1]]);
    }
  }
  printRounded("Every family beside spelling alone, in 1 MB of Markdown", [
    ["", "full check, CPU ms", "times spelling's", "median keystroke, CPU ms", "times spelling's"],
    ...rows,
  ]);
}

/** Texts made to be slow, through the built command with every family on. A command that passes its cap is killed. */
export async function hostile({ limit }: RulesBench): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "ossicle-rules-"));
  const size = limit ? limit * 1000 : DOCUMENT_LIMIT_BYTES;
  const rows = [];
  for (const [name, unit] of Object.entries(HOSTILE)) {
    writeFileSync(join(folder, "text.txt"), "".padEnd(size - ENDING.length, unit) + ENDING);
    const words = [join(ROOT, "dist/cli.js"), "check", "--rules", FAMILIES, "text.txt"];
    const result = await measureNode(words, { cwd: folder, env: { OSSICLE_HOME: folder }, cap: CAP });
    const isRight = result.status === 1 && result.stdout.includes("35.8%");
    const outcome = result.passedCap ? `PASSED THE ${result.passedCap} CAP` : isRight ? "ok" : "WRONG RESULT";
    if (outcome !== "ok") process.exitCode = 1;
    rows.push([name, result.ms / 1000, result.megabytes, outcome]);
  }
  rmSync(folder, { recursive: true });
  printRounded(`20 MB with every family on, under ${CAP.seconds} s and ${CAP.megabytes} MB`, [
    ["", "seconds", "peak MB", "outcome"],
    ...rows,
  ]);
}

const FAMILIES = "medication,abbreviation,consistency,statistics,plain";
const CONTENDERS: Record<string, RuleSettings> = {
  spelling: {},
  "the editor's families": EDITOR_RULES,
  "with plain too": { all: "on" },
};
const [ROUNDS, KEYSTROKES] = [3, 30];

const HOSTILE = {
  "one number": "1",
  numbers: "1.0, 2/3 45% 6-7 ",
  "open brackets": "([",
  "closed brackets": "(a) [(b c)] ",
  "one word of capitals": "A",
  "words of capitals": "THE DNA OF HIV-1 ",
};
const CAP = { seconds: 120, megabytes: 1000 };
/** Its finding shows that the check reached the end. */
const ENDING = "\n\nIt recurred in 31 of 120 (35.8%).\n";

async function cpuTime(work: () => Promise<unknown>): Promise<number> {
  const started = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}
