import type { Command } from "commander";
import { type DoctorReport, type ModelSettings, UserError } from "../assistant.js";
import { describeModel, problemsOf } from "./models.js";
import { columns, print, reportError } from "./output.js";
import { addDeviceOptions, type Product, withAssistant } from "./session.js";

/** It exits with an error only where spelling cannot work: a machine with no models or no GPU is in good order. */
export function addDoctorCommand(program: Command, product: Product): void {
  const command = program.command("doctor").description("show versions, the lexicon, the models and the device");
  addDeviceOptions(command).action((options: ModelSettings) =>
    withAssistant(product, options, async (assistant) => {
      const report = await assistant.doctor();
      await print(formatReport(report, product));
      if ("problem" in report.lexicon) reportError(new UserError("Spelling cannot work. Install Ossicle again."));
    }),
  );
}

function formatReport(report: DoctorReport, { version }: Product): string {
  const { lexicon, hasAliases, device } = report;
  return columns([
    ["Ossicle", version],
    ["Node", `${process.versions.node} on ${process.platform}-${process.arch}`],
    ["ONNX Runtime", report.runtimeVersion ?? "missing"],
    ["Lexicon", "problem" in lexicon ? `not usable: ${lexicon.problem}` : `ready, in ${report.lexiconFolder}`],
    ["Your word list", report.userWordList],
    [
      "Wikipedia aliases",
      "problem" in hasAliases ? hasAliases.problem : hasAliases.value ? "imported" : "not imported",
    ],
    ["Model store", report.modelStore],
    ...modelLines(report).map((line, index) => [index === 0 ? "Models" : "", line]),
    ["Device", "problem" in device ? `none. ${device.problem}` : `${device.value.device}. ${device.value.reason}`],
  ]);
}

function modelLines({ models }: DoctorReport): string[] {
  if ("problem" in models) return [models.problem];
  return [...columns(models.value.map(describeModel)).trimEnd().split("\n"), ...problemsOf(models.value)];
}
