import { once } from "node:events";
import { UserError } from "../assistant.js";

/** Writes a result to stdout, and waits for a slow reader. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes a line that is no result to stderr. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Says what went wrong and sets the exit status. The command may go on with its other inputs. */
export function reportError(error: unknown): void {
  process.exitCode = EXIT_ERROR;
  if (isExpected(error)) note(`ossicle: ${error.message}`);
  else note(`ossicle: unexpected failure: ${error instanceof Error ? error.stack : error}`);
}

/** Ours, or the operating system's, such as a full disk: a stack would tell the user nothing. */
export function isExpected(error: unknown): error is Error {
  return error instanceof UserError || (error instanceof Error && "syscall" in error);
}

export function reportFindings(): void {
  process.exitCode ||= EXIT_FINDINGS;
}

/** `ossicle check . | head` ends quietly, with the status that it had reached. */
export function stopWhenReaderLeaves(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") reportError(error);
    process.exit();
  });
  // Work goes on when nobody reads the progress, and there is nowhere left to say so.
  process.stderr.on("error", () => {});
}

/** Shows control characters as their pictures, so that a file's name or text never drives the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) =>
    control < " " ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : "\uFFFD",
  );
}

/** Lines in which every column but the last is padded to its widest cell. */
export function columns(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (row: string[]): string[] => row.map((cell, column) => cell.padEnd(width(column)));
  return rows.map((row) => `${printable(pad(row).join("  ").trimEnd())}\n`).join("");
}

export const EXIT_ERROR = 2;
const EXIT_FINDINGS = 1;
const CONTROL_PICTURES = 0x2400;
