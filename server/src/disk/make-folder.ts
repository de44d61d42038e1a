import { mkdirSync } from "node:fs";

/** With its parents. Node's asynchronous form reports a full or read-only disk as "no such file or directory". */
export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true });
}
