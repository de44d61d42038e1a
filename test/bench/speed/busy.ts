import { setTimeout as sleep } from "node:timers/promises";
import { withUnknownWords } from "../../fixtures/unknown-words.js";
import { type Bench, hasModels, median, printRounded } from "./bench.js";
import { type OpenText, withEditor } from "./editor.js";
import { NOTE, timed } from "./time.js";

/** Typing never waits: a keystroke and a star in a short note, at rest and beside long work on other documents. */
export async function busy(bench: Bench): Promise<void> {
  const rows: (string | number)[][] = [];
  const addRow = (name: string, atRest: number[], during: number[], allowed: number) => {
    const sorted = during.toSorted((first, second) => first - second);
    const times = [median(atRest), median(during), sorted[Math.floor(0.95 * sorted.length)], sorted.at(-1)!];
    rows.push([name, String(during.length), ...times, allowed]);
  };
  const addKeystrokes = (name: string, atRest: number[], during: number[]) =>
    addRow(`a keystroke, ${name}`, atRest, during, Math.max(100, 10 * median(atRest)));
  const [words, documents, samples] = bench.isTrial ? [1000, 10, 3] : [50_000, 200, 41];
  const fixingAll = `a fix-all of ${words.toLocaleString("en")} unknown words`;
  const reading = `${documents} documents' context passes`;
  const withModels = hasModels(bench, "search");
  const addStars = (name: string, atRest: number[], during: number[]) =>
    withModels && addRow(`a star, ${name}`, atRest, during, 2 * median(atRest.slice(0, during.length)));

  // The same queries are asked in each state, by a new server, so that none has been answered before.
  const sentences = bench.notes.match(/\b[A-Z][a-z ,]{50,200}(?= [a-z]+\.)/g) ?? [];
  type Open = Parameters<Parameters<typeof withEditor>[2]>[0];
  const measure = (context: boolean, startWork: (open: Open) => { isOver(): boolean; isSampledWhole?: boolean }) =>
    withEditor(bench, { context }, async (open) => {
      const [note, query] = [open(NOTE, "note.md"), open("", "query.md")];
      await note.findings();
      if (withModels) await warmUp(query);
      const work = startWork(open);
      const times = { keystrokes: [] as number[], stars: [] as number[] };
      for (let sample = 0; !work.isOver() && (work.isSampledWhole || sample < samples); sample++) {
        // Long enough for work that gives way to typing to have started again, which is the harder case.
        await sleep(PAUSE_MS);
        times.keystrokes.push(await note.keystroke(NOTE.length));
        if (!withModels || sample >= samples) continue;
        await sleep(PAUSE_MS);
        times.stars.push(await timed(() => answeredStar(query, sentences[sample % sentences.length])));
      }
      return times;
    });

  const rest = await measure(false, () => ({ isOver: () => false }));
  const fixing = await measure(false, (open) => {
    let isOver = false;
    void open(withUnknownWords(words), "foreign.md")
      .fixAll()
      .then(() => (isOver = true));
    return { isOver: () => isOver, isSampledWhole: true };
  });
  addKeystrokes(fixingAll, rest.keystrokes, fixing.keystrokes);
  addStars(fixingAll, rest.stars, fixing.stars);
  if (withModels) {
    const passes = await measure(true, (open) => {
      for (let number = 0; number < documents; number++) {
        open(bench.papers.slice(number * PAPER_LENGTH, (number + 1) * PAPER_LENGTH), `${number}.md`);
      }
      // At some tens of milliseconds a sentence, the passes far outlast the samples.
      return { isOver: () => false };
    });
    addKeystrokes(reading, rest.keystrokes, passes.keystrokes);
    addStars(reading, rest.stars, passes.stars);
  }
  printRounded("Beside long work, in milliseconds", [
    ["", "samples", "median at rest", "median", "95th percentile", "worst", "allowed"],
    ...rows,
  ]);
}

const PAUSE_MS = 1000;
const PAPER_LENGTH = 10_000;

async function warmUp(query: OpenText): Promise<void> {
  const deadline = Date.now() + 300_000;
  while ((await query.star("She was admitted to the intensive care")).length === 0) {
    if (Date.now() > deadline) throw new Error("The search models did not load.");
    await sleep(PAUSE_MS);
  }
}

async function answeredStar(query: OpenText, sentence: string): Promise<void> {
  if ((await query.star(sentence)).length === 0) throw new Error("A star was answered with no word.");
}
