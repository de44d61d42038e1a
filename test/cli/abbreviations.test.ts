import { expect, test } from "vitest";
import { machine } from "./ossicle.js";

test("abbreviations lists each definition, and goes on past a file that it cannot read", async () => {
  const { json, run } = machine({ "a.md": "\uFEFF# Title\n\nHeart failure (HF) is common, and HF kills.\n" });
  expect(await json(["abbreviations", "a.md"])).toEqual([
    { file: "a.md", short: "HF", long: "Heart failure", start: 25, end: 27, uses: 1, line: 3, column: 16 },
  ]);
  expect(await run(["abbreviations", "missing.md", "a.md"])).toMatchObject({
    status: 2,
    stdout: "a.md:3:16: HF: Heart failure (1 use)\n",
    stderr: expect.stringContaining("missing.md"),
  });
  expect(await run(["abbreviations", "-", "--format", "json"], "None.")).toMatchObject({ status: 0, stdout: "[]\n" });
});
