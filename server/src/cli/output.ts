import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import type { Writable } from "node:stream";
import { UserError } from "../assistant.js";
import { explainFileError } from "../disk/file-error.js";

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

/** Output that is cut short is an error, but `ossicle check . | head` ends quietly, with the status that it had reached. */
export function guardOutput(): void {
  // Pipes and terminals are sockets. `fstat` cannot be asked, since on Windows it fails for a console.
  for (const stream of [process.stdout, process.stderr]) if (!(stream instanceof Socket)) writeWholly(stream);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (!hasReaderLeft(error)) reportError(explainFileError(error, "Standard output is cut short"));
    process.exit();
  });
  // Work goes on when nobody reads the progress. There is nowhere left to say that a log is cut short, but the status.
  process.stderr.on("error", (error: NodeJS.ErrnoException) => {
    if (!hasReaderLeft(error)) process.exitCode = EXIT_ERROR;
  });
}

/** On Windows, libuv may call a broken pipe the end of a file. */
function hasReaderLeft({ code }: NodeJS.ErrnoException): boolean {
  return code === "EPIPE" || code === "EOF";
}

/** Node's own stream onto a file takes a short write for a whole one, and so hides a disk that fills. */
function writeWholly(stream: Writable & { fd: number }): void {
  stream._write = (chunk: Buffer, _, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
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
