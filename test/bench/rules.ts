// The medical writing rules: what they find, what they flag in published prose, and what they cost.
import { join } from "node:path";
import { Assistant } from "../../server/src/assistant.js";
import { abbreviations, flags, medication } from "./rules/accuracy.js";
import { cost, hostile } from "./rules/cost.js";
import { statistics } from "./rules/seeded-statistics.js";
import { ROOT } from "./speed/bench.js";

const SECTIONS = { medication, abbreviations, statistics, flags, cost, hostile };

export async function run({ data, limit, sections }: { data: string; limit?: number; sections?: string[] }) {
  const assistant = new Assistant({ root: ROOT, home: join(ROOT, "dist", "no-home") });
  const open = (text: string, family: string, languageId = "markdown") =>
    assistant.open(text, languageId, { rules: [{ all: "off", [family]: "on" }] });
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (!sections || sections.includes(name)) await section({ data, limit, assistant, open });
  }
}
