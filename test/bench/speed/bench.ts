import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Assistant, ModelGroup } from "../../../server/src/assistant.js";
import { printTable } from "../figures.js";
import { type Measured, measureNode, type Run } from "./process.js";

/** What the sections of the speed benchmark share. */
export interface Bench {
  /** The built checkout that is measured. */
  root: string;
  /** That of an earlier release. */
  baseline?: string;
  /** The server's, where they are not the defaults. */
  settings?: object;
  /** Scratch space, which is also the user's home and holds cspell's settings. */
  folder: string;
  assistant: Assistant;
  threads: number;
  isTrial: boolean;
  /** In characters. A trial run's is smaller. */
  megabyte: number;
  /** A megabyte of notes. */
  notes: string;
  /** More than ten megabytes of prose that does not repeat. */
  papers: string;
  questions: string[];
}

export const ROOT = resolve(import.meta.dirname, "../../..");

export function ossicle({ root, folder }: Bench, words: string[], run: Partial<Run> = {}): Promise<Measured> {
  return measureNode([join(root, "dist/cli.js"), ...words], { cwd: folder, env: { OSSICLE_HOME: folder }, ...run });
}

/** `ossicle check`, which gives suggestions for every finding. */
export async function ossicleCheck(bench: Bench, file: string): Promise<Measured> {
  return expectStatus(await ossicle(bench, ["check", file]), 1);
}

/** cspell with the medical list. It gives no suggestions, which would slow it further. */
export async function cspellCheck({ folder }: Bench, file: string): Promise<Measured> {
  const words = [
    join(ROOT, "node_modules/cspell/bin.mjs"),
    "lint",
    "--no-progress",
    "--no-summary",
    "--no-cache",
    file,
  ];
  return expectStatus(await measureNode(words, { cwd: folder }), 1);
}

/** Starts the language server, opens `text`, and ends once it has published a finding. */
export async function serveUntilFinding(bench: Bench, text: string): Promise<Measured> {
  const uri = pathToFileURL(join(bench.folder, "open.txt")).href;
  const initializationOptions = { ossicle: bench.settings };
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: { processId: null, rootUri: null, capabilities: {}, initializationOptions },
    },
    { method: "initialized", params: {} },
    { method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "plaintext", version: 1, text } } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  const input = messages.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join("");
  const cap = { megabytes: Infinity, seconds: 120 };
  const result = await ossicle(bench, ["lsp", "--stdio"], { input, until: /"source":"ossicle"/, cap });
  if (Number.isNaN(result.firstOutputMs)) throw new Error(`The server published no finding. ${result.stderr}`);
  return result;
}

/** A run that failed must not pass for a quick one. */
export function expectStatus(result: Measured, status: number): Measured {
  if (result.status === status && result.stdout !== "") return result;
  throw new Error(`A measured command ended with status ${result.status}. ${result.stderr.slice(-1000)}`);
}

export function hasModels({ assistant }: Bench, group: ModelGroup): boolean {
  const problem = assistant.models.problem(group);
  if (problem) console.log(`NOT MEASURED: ${problem}\n`);
  return !problem;
}

export function writeInput({ folder }: Bench, name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return name;
}

export function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1];
}

/** The first row is the header. */
export function printRounded(title: string, rows: (string | number)[][]): void {
  const cell = (value: string | number) => (typeof value === "number" ? value.toFixed(value < 100 ? 1 : 0) : value);
  const [header, ...body] = rows.map((row) => row.map(cell));
  printTable(title, header, body);
}

/** So that even a trial's few notes hold a finding, by which a run shows that it worked. */
export const TYPO = " dyspnia\n";
