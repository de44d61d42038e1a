import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { p, partsOf, zip } from "../../fixtures/word/docx.js";
import { printTable } from "../figures.js";
import { readProse } from "../rows.js";

const CLI = join(import.meta.dirname, "../../../dist/cli.js");
const WORDS_ON_A_PAGE = 500;
/** A manuscript that has been edited is cut into short runs, each of which repeats its formatting. */
const RUN = /[^]{1,50}/gu;
const FORMATTING =
  '<w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>' +
  '<w:sz w:val="24"/><w:szCs w:val="24"/><w:lang w:val="en-GB"/></w:rPr>';

/** Whole commands, in turn, on trial reports as one Word document and as its plain text. */
export async function timeManuscript(data: string, folder: string, limit?: number): Promise<void> {
  const pages = limit ?? 200;
  const paragraphs: string[] = [];
  let words = 0;
  for (const paragraph of readProse(data, "pmc-trials-train").flatMap((article) => article.split(/\n+/))) {
    if (words >= pages * WORDS_ON_A_PAGE) break;
    paragraphs.push(paragraph);
    words += paragraph.split(" ").length;
  }
  const runOf = (text: string): string =>
    `<w:r w:rsidRPr="00A1B2C3">${FORMATTING}<w:t xml:space="preserve">${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</w:t></w:r>`;
  const parts = partsOf(paragraphs.map((text) => p(...(text.match(RUN) ?? []).map(runOf))).join(""));
  writeFileSync(join(folder, "paper.docx"), await zip(parts));
  writeFileSync(join(folder, "paper.txt"), paragraphs.join("\n\n"));

  const commands = [
    ["check paper.txt", "check paper.docx"],
    ["check paper.txt --rules all", "review paper.docx --rules all --no-context --output copy.docx"],
  ];
  const times = new Map(commands.flat().map((command) => [command, [] as number[]]));
  for (let round = 0; round < (limit ? 1 : 5); round++) {
    for (const [command, taken] of times) {
      const started = performance.now();
      const env = { ...process.env, OSSICLE_HOME: folder };
      const { status } = spawnSync(process.execPath, [CLI, ...command.split(" ")], {
        cwd: folder,
        env,
        stdio: "ignore",
      });
      if (status !== 0 && status !== 1) throw new Error(`ossicle ${command} failed.`);
      taken.push(performance.now() - started);
    }
  }
  const median = (command: string): number =>
    times.get(command)!.sort((a, b) => a - b)[times.get(command)!.length >> 1];
  printTable(
    `A manuscript of ${pages} pages`,
    ["command", "ms", "its peer", "ms", "ratio"],
    commands.map(([plain, word]) => [
      word,
      median(word).toFixed(),
      plain,
      median(plain).toFixed(),
      (median(word) / median(plain)).toFixed(2),
    ]),
    `${words} words, and ${(parts["word/document.xml"].length / 2 ** 20).toFixed(1)} MB of XML. Medians, with the start of the process.`,
  );
}
