import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/**
 * Runs one of the Python scripts under this folder, which answers each JSON line with another. If it cannot be run,
 * the report says so and the result is undefined.
 */
export async function withPython<Result>(
  script: string,
  work: (ask: <Answer>(request: unknown) => Promise<Answer>) => Promise<Result>,
): Promise<Result | undefined> {
  const python = process.env.OSSICLE_PYTHON || "python3";
  const child = spawn(python, [fileURLToPath(new URL(script, import.meta.url))]);
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += chunk));
  for (const stream of [child, child.stdin]) stream.on("error", (error: Error) => (errors ||= error.message));
  const closed = new Promise((resolve) => child.once("close", resolve));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  try {
    return await work(async (request) => {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const line = await lines.next();
      if (!line.done) return JSON.parse(line.value);
      await closed;
      throw new PythonFailure(errors.trim().split("\n").at(-1));
    });
  } catch (error) {
    if (!(error instanceof PythonFailure) || process.env.CI) throw error;
    console.log(
      `**NOT MEASURED: ${script} failed** (${error.message}). ` +
        "Point OSSICLE_PYTHON at a Python that has test/bench/requirements.txt.\n",
    );
    return undefined;
  } finally {
    child.stdin.end();
    await closed;
  }
}

class PythonFailure extends Error {}
