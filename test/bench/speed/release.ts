import { EDITOR_RULES } from "../../../server/src/assistant.js";
import { type Bench, median, ossicleCheck, printRounded, serveUntilFinding, TYPO, writeInput } from "./bench.js";
import { withEditor } from "./editor.js";
import { NOTE, takeTurns } from "./time.js";

/** This build beside an earlier release's: with spelling and dialect alone, and with all that the editor runs. */
export async function release(bench: Bench): Promise<void> {
  if (!bench.baseline) return console.log("NOT MEASURED: --baseline names an earlier release to compare with.\n");
  const earlier = { ...bench, root: bench.baseline };
  const editorFamilies = Object.keys(EDITOR_RULES).map((family) => [family, "off"]);
  const spelling = { ...bench, settings: { rules: Object.fromEntries(editorFamilies) } };
  const [note, notes] = [writeInput(bench, "note.txt", NOTE), writeInput(bench, "notes.txt", bench.notes)];
  const measures: Record<string, (build: Bench) => Promise<number>> = {
    "the first finding of `ossicle check`, ms": async (build) => (await ossicleCheck(build, note)).firstOutputMs,
    "the server's first finding, ms": async (build) => (await serveUntilFinding(build, NOTE)).firstOutputMs,
    "a keystroke in a note, ms": (build) => medianKeystroke(build, bench.notes.slice(0, 3000) + TYPO),
    "a keystroke in 1 MB, ms": (build) => medianKeystroke(build, bench.notes),
    "`ossicle check` of 1 MB, peak MB": async (build) => (await ossicleCheck(build, notes)).megabytes,
    "the server with a note, peak MB": async (build) => (await serveUntilFinding(build, NOTE)).megabytes,
    "the server with 1 MB, peak MB": async (build) => (await serveUntilFinding(build, bench.notes)).megabytes,
  };
  const rows = [];
  for (const [name, measure] of Object.entries(measures)) {
    const contenders = {
      earlier: () => measure(earlier),
      spelling: () => measure(spelling),
      now: () => measure(bench),
    };
    const [[, before], [, alone], [, now]] = await takeTurns(bench.isTrial ? 1 : 7, contenders);
    rows.push([name, before, alone, (alone / before).toFixed(2), now, (now / before).toFixed(2)]);
  }
  printRounded("Beside the earlier release", [
    ["", "earlier", "spelling alone", "ratio", "every default rule", "ratio"],
    ...rows,
  ]);
}

function medianKeystroke(build: Bench, text: string): Promise<number> {
  return withEditor(build, { ...build.settings, context: false }, async (open) => {
    const document = open(text, "typed.md");
    await document.findings();
    const times = [];
    for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
      // Beside a space, and from the end backwards, so that no word is split.
      const offset = text.lastIndexOf(" ", Math.floor((text.length * (KEYSTROKES - stroke)) / (KEYSTROKES + 1)));
      times.push(await document.keystroke(Math.max(0, offset)));
    }
    return median(times);
  });
}

const KEYSTROKES = 41;
