import type { BlockRule } from "../rule.js";
import { withClosingBracket } from "./closing-bracket.js";
import { type Interval, intervalsIn } from "./intervals.js";

export const intervalOrderRule: BlockRule = {
  id: "statistics/interval-order",
  description: "An interval whose lower bound is above its upper bound.",
  help: "The bounds are swapped, or one has lost its minus sign or a digit.",
  severity: "warning",
  example: { wrong: "OR 1.8 (95% CI 2.9 to 1.1)", right: "OR 1.8 (95% CI 1.1 to 2.9)" },
  scope: "block",
  find: (block, context) =>
    intervalsIn(block, context)
      .filter(({ low, high, level }) => low.value > high.value && (level !== undefined || high.value >= 0))
      .map(({ start, end, low, high }) => ({
        start,
        end,
        message: `The interval runs from ${low.typed} down to ${high.typed}, so its bounds are swapped or one is wrong.`,
      })),
};

export const outsideIntervalRule: BlockRule = {
  id: "statistics/outside-interval",
  description: "An estimate that lies outside its own interval.",
  help: "A confidence interval or a range always holds its estimate, so one of the three numbers is wrong.",
  severity: "warning",
  example: { wrong: "HR 0.52 (95% CI 0.61–0.94)", right: "HR 0.76 (95% CI 0.61–0.94)" },
  scope: "block",
  find: (block, context) =>
    intervalsIn(block, context)
      .filter(excludesEstimate)
      .map(({ end, low, high, estimate }) => ({
        ...withClosingBracket(block.text, { start: estimate!.start, end }),
        message: `${estimate!.typed} lies outside its interval, ${low.typed} to ${high.typed}, so one of these numbers is wrong.`,
      })),
};

function excludesEstimate({ estimate, low, high, isRatio }: Interval): boolean {
  if (!estimate || low.value > high.value) return false;
  const holds = (value: number, step: number): boolean =>
    value + step / 2 > low.value - low.step / 2 + TINY && value - step / 2 < high.value + high.step / 2 - TINY;
  const { value, step, isPercent, hasSignInWords } = estimate;
  if (holds(value, step)) return false;
  // "It fell by 5 (95% CI −7 to −3)" has its sign in the verb, and "62% (0.55–0.69)" has two scales.
  if (!isRatio && hasSignInWords && holds(-value, step)) return false;
  return !(
    isPercent &&
    high.value <= 2 &&
    [value / 100, 1 - value / 100, 1 + value / 100].some((share) => holds(share, step / 100))
  );
}

/** Keeps the error of floating point from deciding a tie. */
const TINY = 1e-12;
