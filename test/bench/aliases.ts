// Imports the start of a real Wikipedia dump, and a generated one of a million pages, with the built command line.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openAliases } from "../../server/src/rules/spelling/aliases/alias-index.js";
import { indexPath } from "../../server/src/rules/spelling/aliases/index-format.js";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const HEAP_CAP_MB = 96;
const LOOKUPS = 500;

/** Loaded before the command line, so that the import reports its own use of the machine as it ends. */
const REPORT = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export async function run({ data, limit }: { data: string; limit?: number }): Promise<void> {
  if (!existsSync(CLI)) throw new Error("Run `npm run build` first.");
  const folder = mkdtempSync(join(tmpdir(), "ossicle-aliases-"));
  try {
    console.log(`Each import runs with a heap of at most ${HEAP_CAP_MB} MB.\n`);
    console.log("| dump | size | CPU time | peak memory | index | slips led back to their article | a search |");
    console.log("|---|---|---|---|---|---|---|");
    const sample = join(data, "wikipedia", "enwiki-sample.xml.bz2");
    measure("the start of enwiki, bz2", sample, join(folder, "sample"), [
      ["anarchisn", "Anarchism"],
      ["accessiblecomputng", "Computer accessibility"],
    ]);
    const largest = limit ?? 1_000_000;
    for (const pages of [Math.ceil(largest / 10), largest]) {
      const dump = join(folder, "generated.xml");
      await writeFile(dump, generatedDump(pages));
      const slips = Array.from({ length: LOOKUPS }, (_, index): Slip => {
        const id = Math.floor((index * pages) / LOOKUPS);
        return [`${titleOf(id).toLowerCase()}x`, titleOf(id - (id % 2))];
      });
      measure(`${pages.toLocaleString("en")} generated pages`, dump, join(folder, String(pages)), slips);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

type Slip = [typed: string, article: string];

function measure(name: string, dump: string, home: string, slips: Slip[]): void {
  const child = spawnSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_CAP_MB}`, "--import", REPORT, CLI, "aliases", "import", dump],
    { env: { ...process.env, OSSICLE_HOME: home }, stdio: ["ignore", "pipe", "pipe", "pipe"], encoding: "utf8" },
  );
  if (child.status !== 0) throw new Error(`The import of ${name} failed: ${child.stderr.slice(-2000)}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(child.output[3]!);
  const index = openAliases(home)!;
  const before = process.cpuUsage();
  const found = slips.filter(
    ([typed, article]) => index.resolve(index.match(index.search(typed)[0] ?? "") ?? "") === article,
  );
  const { user, system } = process.cpuUsage(before);
  const cells = [
    name,
    megabytes(statSync(dump).size),
    `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s`,
    megabytes(maxRSS * 1024),
    megabytes(statSync(indexPath(home)).size),
    `${found.length} of ${slips.length}`,
    `${((user + system) / 1000 / slips.length).toFixed(1)} ms`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

/** Every odd page redirects to the one before it. */
function* generatedDump(pages: number): Generator<string> {
  let chunk = "<mediawiki>\n";
  for (let id = 0; id < pages; id++) {
    const redirect = id % 2 ? `<redirect title="${titleOf(id - 1)}" />` : "";
    chunk += `<page><title>${titleOf(id)}</title><ns>0</ns><id>${id}</id>${redirect}`;
    chunk += `<revision><id>1</id><text>Some text about &quot;${titleOf(id)}&quot;.</text></revision></page>\n`;
    if (id % 5000 > 0) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}</mediawiki>\n`;
}

/** Five syllables, different for each id. Multiplying by a prime scatters them, so that the dump is not sorted. */
function titleOf(id: number): string {
  const code = ((id + 1) * 2_654_435_761) % 80 ** 5;
  const syllable = (place: number): string => {
    const digit = Math.floor(code / 80 ** place) % 80;
    return "bcdfghklmnprstvz"[digit % 16] + "aeiou"[digit >> 4];
  };
  return [0, 1, 2, 3, 4]
    .map(syllable)
    .join("")
    .replace(/^./, (letter) => letter.toUpperCase());
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(bytes < 1e6 ? 3 : 0)} MB`;
}
