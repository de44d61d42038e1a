import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver";
import { installTinyStore } from "../fixtures/tiny-store.js";
import { eventually, startEditor, temporaryFolder } from "../protocol/test-editor.js";
import { QUESTION, SENTENCE } from "../protocol/with-tiny-models.js";

const REQUESTS = 20_000;
const ROUNDS = 10;
const AT_ONCE = 8;
/** Over the second half, this is less than half a kilobyte a request. */
const ALLOWED_GROWTH_MB = 4;
const TEXT = `${QUESTION}\n\nGive asprin, Eliquis and hydroxazine 25 mg.\n\n${SENTENCE}`;

it(
  `serves ${REQUESTS} mixed requests in steady memory while its models are killed`,
  { timeout: 30 * 60_000 },
  async () => {
    const tiny = await installTinyStore();
    onTestFinished(tiny.dispose);
    const report = join(temporaryFolder(), "heap");
    const editor = await startEditor({
      capabilities: { textDocument: { diagnostic: {} }, window: { workDoneProgress: true } },
      environment: { ...tiny.environment, HEAP_REPORT: report },
      nodeOptions: ["--expose-gc", "--import", join(import.meta.dirname, "heap-probe.mjs")],
    });

    let opened = 0;
    const notes = Array.from({ length: AT_ONCE }, () => editor.open(TEXT, `${opened++}.md`));
    const cancelledSoon = () => {
      const source = new CancellationTokenSource();
      setImmediate(() => source.cancel());
      return source.token;
    };
    /** Each kind of request, after how many of a thousand are of that kind. */
    const mix = {
      edit: [
        350,
        (note, word) => (note.replace(QUESTION.length, note.text.indexOf("\n"), ` Then ${word}.`), note.pull()),
      ],
      quickFix: [200, (note) => note.actions("asprin", ["quickfix"])],
      hover: [200, (note, word) => note.hover(word.length % 2 ? "Eliquis" : "hydroxazine")],
      fixAll: [60, (note) => note.actions("", ["source.fixAll"])],
      completion: [80, (note) => note.complete()],
      cancelledCompletion: [40, (note) => note.complete(2, cancelledSoon())],
      fill: [20, () => editor.execute("ossicle.fill", { query: "He died [of with] it." })],
      summary: [1, (note) => editor.execute("ossicle.summarize", note.selection(QUESTION))],
      reopen: [
        49,
        (note) => {
          void note.close();
          editor.documents.delete(note.uri);
          return (notes[notes.indexOf(note)] = editor.open(TEXT, `${opened++}.md`)).pull();
        },
      ],
    };
    const kinds = fc.oneof(
      ...Object.entries(mix).map(([kind, [weight]]) => ({ weight, arbitrary: fc.constant(kind) })),
    );
    // The speller remembers words up to a bound, and with no end of new ones that would pass for a leak.
    const words = fc.sample(fc.stringMatching(/^[a-z]{4,9}$/), { seed: 7, numRuns: 300 });
    const plan = fc.sample(fc.tuple(kinds, fc.constantFrom(...words)), {
      seed: 7,
      numRuns: REQUESTS,
      unbiased: true,
    });

    const answered = Object.fromEntries(Object.keys(mix).map((kind) => [kind, 0]));
    const refusals = new Map();
    const memory = [];
    let kills = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const queue = plan.splice(0, REQUESTS / ROUNDS);
      const write = async (_, writer) => {
        for (let step; (step = queue.pop());) {
          // Never so often that the bound on restarts leaves the models off.
          if (queue.length === REQUESTS / ROUNDS / 2 && round % 3 === 0) {
            const [child] = editor.children().slice(kills % 2 ? -1 : 0);
            if (child) kills += Number(process.kill(child, "SIGKILL"));
          }
          const [kind, word] = step;
          try {
            await mix[kind][1](notes[writer], word);
            answered[kind]++;
          } catch (error) {
            if (error.code !== LSPErrorCodes.RequestCancelled)
              refusals.set(error.message, (refusals.get(error.message) ?? 0) + 1);
          }
        }
      };
      await Promise.all(notes.map(write));
      expect(editor.all("window/logMessage")).toEqual([]);
      editor.received = [];

      writeFileSync(report, "");
      editor.process.kill("SIGUSR2");
      await eventually(() => readFileSync(report, "utf8")).toContain("\n");
      const [used, resident] = readFileSync(report, "utf8")
        .split(" ")
        .map((bytes) => Math.round(bytes / 1e5) / 10);
      memory.push({ requests: ((round + 1) * REQUESTS) / ROUNDS, "in use, MB": used, "resident, MB": resident });
    }
    console.table(memory);
    console.log({ kills, answered, refusals });

    expect(kills).toBeGreaterThanOrEqual(3);
    expect([...refusals.keys()].filter((message) => !message.startsWith("The model process stopped"))).toEqual([]);
    expect(Object.values(answered)).not.toContain(0);
    expect(memory.at(-1)["in use, MB"] - memory[ROUNDS / 2 - 1]["in use, MB"]).toBeLessThan(ALLOWED_GROWTH_MB);
    // Two groups of models, in two processes each.
    expect(editor.children().length).toBeLessThanOrEqual(4);
    await eventually(async () => (await notes[0].complete()).items.length).toBeGreaterThan(0);
    const fresh = editor.open(notes[0].text, "fresh.md");
    const spelling = async (note) => (await note.pull()).filter(({ code }) => code === "spelling");
    expect(await spelling(notes[0])).toEqual(await spelling(fresh));
  },
);
