import type { Markup } from "../markup.js";
import { LATEX_RULES } from "./latex.js";
import { type Match, type ScanRule, Scanner } from "./scanner.js";

/** LaTeX with chunks of R, as Sweave and knitr read it. */
export function readSweave(text: string, markup: Markup): string {
  return new Scanner(text, markup).run(RULES);
}

const RULES: ScanRule[] = [[/^[ \t]*<<.*>>=.*/gm, chunk], ...LATEX_RULES];

function chunk({ start }: Match, scanner: Scanner): void {
  scanner.markup.separate(start, scanner.skipPast(/^[ \t]*@(?:[ \t].*|%.*)?$/m, "<<>>=\n"));
}
