import { type Bench, cspellCheck, median, ossicleCheck, printRounded, serveUntilFinding, writeInput } from "./bench.js";
import { measureNode } from "./process.js";

export const NOTE = "The patient has dyspnia and takes asprin.\n";

export async function launch(bench: Bench): Promise<void> {
  const file = writeInput(bench, "note.txt", NOTE);
  const times = await takeTurns(bench.isTrial ? 1 : 7, {
    "`node -e 0`": async () => (await measureNode(["-e", "0"], { cwd: bench.folder })).ms,
    "`ossicle check`": async () => (await ossicleCheck(bench, file)).firstOutputMs,
    "the language server": async () => (await serveUntilFinding(bench, NOTE)).firstOutputMs,
    cspell: async () => (await cspellCheck(bench, file)).firstOutputMs,
  });
  const [[, bareStart]] = times;
  printRounded("From launch to the first finding", [
    ["", "median ms", "bare starts"],
    ...times.map(([name, ms]) => [name, ms, ms / bareStart]),
  ]);
}

export async function throughput(bench: Bench): Promise<void> {
  const rows = [];
  for (const name of ["notes.txt", "notes.md"]) {
    const file = writeInput(bench, name, bench.notes);
    const [[, ours], [, theirs]] = await takeTurns(bench.isTrial ? 1 : 3, {
      ossicle: async () => (await ossicleCheck(bench, file)).ms,
      cspell: async () => (await cspellCheck(bench, file)).ms,
    });
    rows.push([name, ours, theirs, theirs / ours]);
  }
  printRounded("Checking 1 MB of notes, launch included; only Ossicle makes suggestions", [
    ["", "Ossicle, ms", "cspell, ms", "times as fast"],
    ...rows,
  ]);

  const growth = [];
  for (const name of ["papers.txt", "papers.md"]) {
    const check = (size: number) => ossicleCheck(bench, writeInput(bench, name, bench.papers.slice(0, size)));
    const [usual, tenfold] = [await check(bench.megabyte), await check(10 * bench.megabyte)];
    growth.push([`${name}, ms`, usual.ms, tenfold.ms, tenfold.ms / usual.ms]);
    growth.push([`${name}, peak MB`, usual.megabytes, tenfold.megabytes, tenfold.megabytes / usual.megabytes]);
  }
  printRounded("Ten times the text", [["", "1 MB", "10 MB", "growth"], ...growth]);
}

/** Through the facade, in this process, once the code and the lexicon are warm. */
export async function keystroke(bench: Bench): Promise<void> {
  const rows = [];
  const texts = { "1 MB": bench.notes, "10 MB": bench.papers.slice(0, 10 * bench.megabyte) };
  await bench.assistant.open(bench.notes, "markdown").checkBriefly();
  for (const [size, text] of Object.entries(texts)) {
    for (const languageId of ["plaintext", "markdown"]) {
      const document = bench.assistant.open(text, languageId);
      const full = await timed(() => document.checkBriefly());
      const strokes = [];
      for (let stroke = 1; stroke <= KEYSTROKES; stroke++) {
        const at = Math.floor((text.length * stroke) / (KEYSTROKES + 1));
        const typed = `${document.text.slice(0, at)}e${document.text.slice(at)}`;
        strokes.push(await timed(() => (document.update(typed), document.checkBriefly())));
      }
      rows.push([`${size}, ${languageId}`, full, median(strokes), full / median(strokes)]);
    }
  }
  printRounded("A keystroke", [["", "full check, ms", "median keystroke, ms", "times as fast"], ...rows]);
}

const KEYSTROKES = 41;

/** Each contender's median. They take turns, so that a busy moment of the machine falls on all of them. */
export async function takeTurns(rounds: number, contenders: Record<string, () => Promise<number>>) {
  const entries = Object.entries(contenders).map(([name, measure]) => ({ name, measure, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) for (const entry of entries) entry.times.push(await entry.measure());
  return entries.map(({ name, times }): [string, number] => [name, median(times)]);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
