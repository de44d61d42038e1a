import { meanRouge } from "../../../models/train/examples/graded-drafts.js";
import { EXTRACT_MODEL } from "../../../server/src/summary/candidate.js";
import { isToAClinic } from "../../../server/src/summary/clinic-message.js";
import { withDoubt } from "../../../server/src/summary/doubt.js";
import { LEAST_CHANCES } from "../../../server/src/summary/faithfulness/truth-chance.js";
import { mean, points, printTable, tally } from "../figures.js";
import type { Bench } from "./bench.js";
import { gradeOf, TRIED_LEVELS, writeGraded } from "./truth.js";
import { WORTH_OF_GRADE } from "./tune.js";

/** Chooses the chance under which a writer's own question is worth more than the best draft, as the ranking counts worth. */
export async function tuneDoubtSection(bench: Bench): Promise<void> {
  const questions = (await writeGraded(bench)).flatMap((each) => {
    const { candidates: all, dropped } = bench.choose(each);
    const candidates = all.filter(({ model }) => model !== EXTRACT_MODEL);
    const grade = candidates.length > 0 && !isToAClinic(each.text) && gradeOf(each, candidates[0].text);
    return grade ? { ...each, grade, choice: { summary: candidates[0].text, candidates, dropped } } : [];
  });
  const tried = TRIED_LEVELS.map((ofPlainQuestion) => {
    const outcomes = questions.map(({ text, words, references, grade, choice }) => {
      const { summary } = withDoubt(text, choice, words, { ...LEAST_CHANCES, ofPlainQuestion });
      const isOwn = summary !== choice.summary;
      const rouge = meanRouge(summary, references);
      return {
        isOwn,
        isFalse: !isOwn && grade === "false",
        rouge,
        worth: rouge + WORTH_OF_GRADE[isOwn ? "weak" : grade],
      };
    });
    return { level: ofPlainQuestion, outcomes, worth: mean(outcomes.map(({ worth }) => worth)) };
  });
  printTable(
    `Giving way to the writer's own question, in ${questions.length} general questions`,
    ["least chance", "own words", "false", "mean ROUGE", "worth"],
    tried.map(({ level, outcomes, worth }) => [
      level,
      tally(outcomes.map(({ isOwn }) => isOwn)),
      tally(outcomes.map(({ isFalse }) => isFalse)),
      points(mean(outcomes.map(({ rouge }) => rouge))),
      points(worth),
    ]),
    `Chosen: ${tried.toSorted((first, second) => second.worth - first.worth)[0].level}`,
  );
}
