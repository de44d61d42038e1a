import {
  type Bench,
  cspellCheck,
  expectStatus,
  hasModels,
  ossicle,
  ossicleCheck,
  printRounded,
  serveUntilFinding,
  TYPO,
  writeInput,
} from "./bench.js";

export async function memory(bench: Bench): Promise<void> {
  if (process.platform !== "linux") return console.log("NOT MEASURED: memory is read from Linux's /proc.\n");
  const note = bench.notes.slice(0, 3000) + TYPO;
  const [short, long] = [writeInput(bench, "note.txt", note), writeInput(bench, "notes.txt", bench.notes)];
  const spelling = (await ossicleCheck(bench, short)).megabytes;
  const rows: (string | number)[][] = [
    ["cspell with the medical list, one note", (await cspellCheck(bench, short)).megabytes, ""],
    ["cspell with the medical list, 1 MB", (await cspellCheck(bench, long)).megabytes, ""],
    ["`ossicle check`, one note", spelling, ""],
    ["`ossicle check`, 1 MB", (await ossicleCheck(bench, long)).megabytes, ""],
    ["the language server, one note", (await serveUntilFinding(bench, note)).megabytes, ""],
    ["the language server, 1 MB", (await serveUntilFinding(bench, bench.notes)).megabytes, ""],
  ];
  const addRow = async (name: string, command: string, lines: object[]) => {
    const input = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
    const words = [command, "--jsonl", "--device", "cpu", "--threads", String(bench.threads)];
    const { megabytes, stdout } = expectStatus(await ossicle(bench, words, { input }), 0);
    if (!/"ms":/.test(stdout)) throw new Error(`No line was answered: ${stdout}`);
    rows.push([name, megabytes, megabytes - spelling]);
  };

  if (hasModels(bench, "search")) {
    const sentences = (bench.notes.match(/\b[A-Z][a-z ,]{50,200}\./g) ?? []).slice(0, bench.isTrial ? 3 : 100);
    const queries = sentences.map((sentence) => ({ query: sentence.replace(/(?<=.{20} )[a-z]+/, "*") }));
    await addRow(`word search, ${queries.length} sentences`, "fill", queries);
  }
  if (hasModels(bench, "summary")) {
    const texts = bench.questions.map((text) => ({ text }));
    await addRow(`summaries, ${texts.length} questions`, "summarize", texts);
  }
  printRounded("Peak resident memory, the inference process included", [["", "MB", "over spelling"], ...rows]);
}
