import { DOCUMENT_LIMIT_BYTES, SUMMARY_LIMIT_CHARACTERS } from "../../../server/src/assistant.js";
import { MAX_QUERY_LENGTH } from "../../../server/src/search/query.js";
import { type Bench, hasModels, ossicle, printRounded, writeInput } from "./bench.js";
import type { Run } from "./process.js";

/** At each limit the work is done whole, and just past it refused at once. A command that passes its cap is killed. */
export async function limits(bench: Bench): Promise<void> {
  const rows: (string | number)[][] = [];
  const attempt = async (name: string, words: string[], text: string, { cap, status, output }: Expectation) => {
    const inputs = words[0] === "fill" ? [text] : [writeInput(bench, "limit.txt", text)];
    const result = await ossicle(bench, [...words, ...inputs], { cap });
    const isRight = result.status === status && output.test(result.stdout + result.stderr);
    const outcome = result.passedCap ? `PASSED THE ${result.passedCap} CAP` : isRight ? "ok" : "WRONG RESULT";
    if (outcome !== "ok") process.exitCode = 1;
    rows.push([name, result.ms / 1000, result.megabytes, `${cap.seconds} s, ${cap.megabytes} MB`, outcome]);
  };

  const size = bench.isTrial ? bench.megabyte : DOCUMENT_LIMIT_BYTES;
  const prose = bench.papers.replace(/[^ -~\n]/g, " ");
  const filled = (unit: string, bytes = size) => `${"".padEnd(bytes - ENDING.length, unit)}${ENDING}`;
  await attempt("20 MB of plain text", ["check"], filled(prose), CHECKED);
  await attempt("20 MB of Markdown", ["check", "--language", "markdown"], filled(withoutCode(prose)), CHECKED);
  await attempt("20 MB on one line", ["check"], filled(prose.replaceAll("\n", " ")), CHECKED);
  await attempt("20 MB of one word", ["check"], filled("a"), CHECKED);
  await attempt("20 MB of brackets and stars", ["check", "--language", "markdown"], filled("[*("), CHECKED);
  await attempt("20 MB and a byte", ["check"], filled(prose, DOCUMENT_LIMIT_BYTES + 1), refused(/20 MB/));

  const onCpu = ["--device", "cpu", "--threads", String(bench.threads), "--format", "json"];
  const passage = (length: number) => `${prose.slice(0, length - 1)}.`;
  if (!bench.isTrial && hasModels(bench, "summary")) {
    await attempt("a summary of 2,000 characters", ["summarize", ...onCpu], passage(2000), SUMMARIZED);
    await attempt("of 20,000", ["summarize", ...onCpu], passage(SUMMARY_LIMIT_CHARACTERS), SUMMARIZED);
  }
  await attempt("a summary of 20,001", ["summarize"], passage(SUMMARY_LIMIT_CHARACTERS + 1), refused(/20,000/));

  const query = (length: number) => `${prose.replace(/[^a-z.]+/gi, " ").slice(0, length - 2)} *`;
  if (hasModels(bench, "search")) {
    await attempt("the longest query", ["fill", ...onCpu], query(MAX_QUERY_LENGTH), FILLED);
  }
  await attempt("a character more", ["fill"], query(MAX_QUERY_LENGTH + 1), refused(/at most/));
  printRounded("At and past each limit", [["", "seconds", "peak MB", "cap", "outcome"], ...rows]);
}

interface Expectation {
  cap: NonNullable<Run["cap"]>;
  status: number;
  output: RegExp;
}

/** Its finding shows that the check reached the end. */
const ENDING = " zorvatrexx\n";

const CHECKED = { cap: { seconds: 120, megabytes: 1000 }, status: 1, output: /zorvatrexx/ };
const SUMMARIZED = { cap: { seconds: 300, megabytes: 2500 }, status: 0, output: /"summary":"\S/ };
const FILLED = { cap: { seconds: 30, megabytes: 1200 }, status: 0, output: /"results":\[\{/ };

function refused(output: RegExp): Expectation {
  return { cap: { seconds: 3, megabytes: 150 }, status: 2, output };
}

/** So that the last word cannot fall inside a code block or a formula. */
function withoutCode(prose: string): string {
  return prose.replace(/[`$<]|^[ \t]+/gm, "");
}
