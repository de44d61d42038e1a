import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compareWithPeers } from "./word/peers.js";
import { timeManuscript } from "./word/speed.js";

const SECTIONS = { peers: compareWithPeers, speed: timeManuscript };

export async function run({ data, limit, sections = Object.keys(SECTIONS) }): Promise<void> {
  for (const section of sections) {
    if (!(section in SECTIONS)) throw new Error(`The sections are ${Object.keys(SECTIONS).join(" and ")}.`);
    const folder = mkdtempSync(join(tmpdir(), "ossicle-bench-word-"));
    try {
      await SECTIONS[section](data, folder, limit);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}
