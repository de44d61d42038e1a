import { join } from "node:path";
import { expect } from "vitest";
import { type Machine, QUERY, QUESTION, ROOT, TINY_MODELS } from "./ossicle.js";

/** It ends without `process.exit`, while a search is under way. */
const PROGRAM = `
async function main() {
  const assistant = await createAssistant({ dialect: "en-GB" });
  const [{ suggestions }] = await assistant.check("Take asprin.", { languageId: "markdown" });
  const fixed = await assistant.fix("She has pnuemonia.");
  const { results } = await assistant.fill("He was treated [with by] rest.");
  const { summary, leftOut } = await assistant.summarize(${JSON.stringify(QUESTION)});
  const outlived = assistant.fill(${JSON.stringify(QUERY)}).catch((error) => error.code);
  assistant.dispose();
  console.log(JSON.stringify([suggestions[0], fixed, results.length, summary !== "", Array.isArray(leftOut), await outlived]));
}
void main();
`;
const IMPORT = 'import { createAssistant } from "ossicle";';
const MISTAKES = `
// @ts-expect-error
void createAssistant({ dialect: "en-AU" });
// @ts-expect-error
void createAssistant().then(async (assistant) => (await assistant.check("")).at(0)?.fix.length);
`;

/** `project` runs Node, in a folder whose node_modules holds Ossicle. */
export async function expectLibraryToWork(project: Machine) {
  const { run, write } = project;
  expect(
    await run(["node_modules/ossicle/dist/cli.js", "models", "install", "all", "--from", TINY_MODELS]),
  ).toMatchObject({ status: 0 });
  write("program.mjs", IMPORT + PROGRAM);
  write("program.cjs", `const { createAssistant } = require("ossicle");${PROGRAM}`);
  for (const program of ["program.mjs", "program.cjs"]) {
    expect(await run([program])).toMatchObject({
      status: 0,
      stdout: '["aspirin","She has pneumonia.",2,true,true,"OSSICLE_DISPOSED"]\n',
      stderr: "",
    });
  }

  const sources = ["program.mts", "program.cts"];
  for (const source of sources) write(source, IMPORT + PROGRAM + MISTAKES);
  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--skipDefaultLibCheck"];
  expect(await run([...tsc, "--module", "node16", ...sources])).toMatchObject({ status: 0, stdout: "" });
}
