import { expect, test } from "vitest";
import { expectMarked } from "../marked-document.js";

const only = "statistics";

test.each([
  ["percentage", "It recurred in «31 of 120 (35.8%)»."],
  ["percentage", "«31/120 patients [35·8%]» had it."],
  ["percentage", "«12 (40%) of the 1,200» women died."],
  ["percentage", "It was seen in «45% (9/30)»."],
  ["percentage", "«Three of\n20 patients (25 percent)» left."],
  ["percentage", "«Forty-two of 120 (25%)» left."],
  ["percentage", "It was «31/120, 35.8%»."],
  ["interval-order", "OR 1.8 («95% CI, 2.9–1.1»)"],
  ["interval-order", "a difference of −2·0 («95% CI −1·1 to −2·9»)"],
  ["interval-order", "The median age was 54 («range 80–21»)."],
  ["outside-interval", "hazard ratio «0·52, 95% CI 0·61–0·94»"],
  ["outside-interval", "HR «1.90 (0.61-0.94)»"],
  ["outside-interval", "B = «0.18 (95% CI -0.37; -0.04)»"],
  ["outside-interval", "The median stay was «12 days (IQR 3–9)»."],
  ["p-value", "It rose («P = 0.000»)."],
  ["p-value", "With 40 mg it rose («p=1.3»)."],
  ["p-value", "It rose (*«P* < .000»)."],
  ["significance", "OR «1.4 (95% CI 0.7 to 2.8; P = 0.003)»"],
  ["significance", "RR «2·1 (95% CI 1·5–2·9), p=0·41»"],
])("statistics/%s flags %j, and offers nothing", async (rule, marked) => {
  const findings = await expectMarked(marked, undefined, { only });
  expect(findings).toMatchObject([{ rule: `statistics/${rule}`, suggestions: [] }]);
});

test("the message gives the true share", async () => {
  const [{ message }] = await expectMarked("«31 of 120 (35.8%)»", undefined, { only });
  expect(message).toBe("31 of 120 is 25.8%, not 35.8%, so one of these numbers is wrong.");
});

test.each([
  "It recurred in 31 of 120 (26%), 31/120 (25.8%) and 2 of 3 (66%).",
  "5/10 (50%), 2/10 (20%)",
  "Forty-two of 120 (35%), and one hundred and twenty-two of 200 (61%).",
  "Blood pressure was 120/80 (95%), and pain 7/10 (30% better).",
  "The share was below 1% (11 of 12), and about two out of three women (65.1%) came.",
  "Weight fell by 5.1 kg (95% CI −7.0 to −3.2).",
  "Sensitivity was 62% (95% CI 0.55–0.69).",
  "HR 0.61 (95% CI 0.61–0.94), and OR 1.3, 95% confidence interval CI: 1.2-1.5",
  "relative risk, 95% CI 1.36, 1.03–1.90",
  "a score ≥ 7 (95% CI 1.05-4.32), and 12 vs 9 (95% CI 1 to 5)",
  "It fell in the range from 20% to 14%.",
  "P = 1.0, P < 0.0001, p = 2.1 × 10−8, P = 3e-5, P 88, and P = 72 bpm",
  "OR 1.5 (95% CI 0.99 to 2.3; P = 0.04)",
  "HR 0.9 (95% CI 0.7 to 1.2; P < 0.001 for noninferiority)",
])("and these agree, or say something else: %j", (text) => expectMarked(text, undefined, { only }));
