// `npm run bench -- --data DIR [spelling|search|summary|speed|aliases|rules|word]` prints each benchmark's Markdown tables.
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { Argument, Command } from "commander";

const BENCHMARKS = ["spelling", "search", "summary", "speed", "aliases", "rules", "word"];

const program = new Command("npm run bench --")
  .addArgument(new Argument("[benchmark...]", "which to run; all by default").choices(BENCHMARKS))
  .requiredOption("--data <dir>", "the folder of public data sets")
  .option("--limit <n>", "a trial run on about this many items of each set", Number)
  .option("--sections <a,b>", "only these parts of a benchmark", (list) => list.split(","))
  .option("--cache <dir>", "where a benchmark may keep model outputs between runs")
  .option("--threads <n>", "CPU threads for the models and their peers", Number)
  .option("--baseline <dir>", "a built checkout of an earlier release, for the speed benchmark to compare with")
  .parse();
const { data, limit } = program.opts();
if (!existsSync(data)) program.error(`${data} does not exist.`);
if (limit !== undefined && !(Number.isInteger(limit) && limit > 0)) program.error("--limit is a whole number.");

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
if (limit) console.log(`A TRIAL RUN with --limit ${limit}: its figures are not to be quoted.`);
for (const name of program.args.length > 0 ? program.args : BENCHMARKS) {
  console.log(`\n## ${name}\n`);
  try {
    const { run } = await import(`./${name}.js`);
    await run({ ...program.opts(), data: resolve(data) });
  } catch (error) {
    console.error(`THE ${name.toUpperCase()} BENCHMARK FAILED:`, error);
    process.exitCode = 1;
  }
}
