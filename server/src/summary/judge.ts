import { FRAME_TOKENS, type LanguageModel } from "../inference/language-model.js";
import type { Draft, Mode, Verdict } from "./candidate.js";
import { usesByDrafts } from "./drawn-on.js";
import { withoutStatistics } from "./prose/statistics.js";
import { sentencesIn } from "./words.js";

/** Gives each draft the verdict of a model that reads it against the text. Rules match words, and this reads sense. */
export async function judgeDrafts(judge: LanguageModel, text: string, drafts: Draft[], mode: Mode): Promise<Draft[]> {
  const distinct = [...new Set(drafts.map((draft) => draft.text))];
  if (distinct.length === 0) return drafts;
  const evidence = await evidenceFor(judge, mode === "prose" ? withoutStatistics(text) : text, distinct);
  const room = judge.spec.window - MOST_EVIDENCE_TOKENS - 2 * FRAME_TOKENS;
  const written = (await judge.tokenize(distinct)).map((tokens) => tokens.slice(0, room));
  const rows = inRows(written, judge.spec.window - evidence.length - FRAME_TOKENS);
  const odds = await Promise.all(rows.map((row) => judge.judge(evidence, row)));
  const verdicts = odds.flat().map(([truth, aptness]): Verdict => ({ truth, aptness }));
  return drafts.map((draft) => ({ ...draft, verdict: verdicts[distinct.indexOf(draft.text)] }));
}

export function faultByVerdict({ verdict }: Draft, mode: Mode): string | undefined {
  if (!verdict || verdict.truth >= LEAST_TRUTH[mode]) return undefined;
  return `A model that read it against the text finds that the text does not ${mode === "prose" ? "say" : "ask"} this.`;
}

/** In log odds. The benchmark's `tune-filter` section chooses them. */
export const LEAST_TRUTH: Record<Mode, number> = { question: -0.25, prose: -1.25 };

/** Drafts share one reading of the text, up to a point: attention's memory grows with the square of a row's length. */
function inRows(drafts: number[][], room: number): number[][][] {
  const rows: number[][][] = [];
  let left = 0;
  for (const draft of drafts) {
    if (draft.length + FRAME_TOKENS > left) {
      rows.push([]);
      left = room;
    }
    rows.at(-1)!.push(draft);
    left -= draft.length + FRAME_TOKENS;
  }
  return rows;
}

/** All of a short text, and of a long one the sentences that the drafts draw on most. */
async function evidenceFor(judge: LanguageModel, text: string, drafts: string[]): Promise<number[]> {
  const sentences = sentencesIn(text);
  const tokens = await judge.tokenize(sentences);
  const uses = usesByDrafts(sentences, drafts);
  const kept = new Set<number>();
  let room = MOST_EVIDENCE_TOKENS;
  for (const index of [...uses.keys()].sort((first, second) => uses[second] - uses[first])) {
    if (kept.size > 0 && tokens[index].length > room) continue;
    kept.add(index);
    room -= tokens[index].length;
  }
  return tokens.flatMap((each, index) => (kept.has(index) ? each : [])).slice(0, MOST_EVIDENCE_TOKENS);
}

/** It was trained on no longer texts. */
const MOST_EVIDENCE_TOKENS = 400;
