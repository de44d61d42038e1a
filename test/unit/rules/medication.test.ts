import { describe, expect, test } from "vitest";
import { expectMarked, fixed } from "../marked-document.js";

const only = "medication";

test.each([
  ["digoxin «.125 mg» «QD»", "digoxin 0.125 mg daily"],
  ["Give «10U» insulin, then «1 u»/hr.", "Give 10 units insulin, then 1 unit/hr."],
  ["Warfarin «5.0 mg» or «2.50mg», and morphine «1.0»-2 mg IV", "Warfarin 5 mg or 2.5mg, and morphine 1-2 mg IV"],
  ["Vitamin D «1,000 I.U.» daily", "Vitamin D 1,000 units daily"],
  ["Flush with «20cc» saline.", "Flush with 20 mL saline."],
  ["Levothyroxine «75 µg» «q.o.d.» at first", "Levothyroxine 75 mcg every other day at first"],
  ["«Atenolol50 mg» «qhs»", "Atenolol 50 mg at bedtime"],
  ["Heparin «25000 units» «SQ»", "Heparin 25,000 units subcut"],
  ["Timolol 1 drop «OS» twice daily", "Timolol 1 drop in the left eye twice daily"],
  ["«MgSO4» 2 g IV", "Magnesium sulfate 2 g IV"],
  ["Plan: «d/c» aspirin.", "Plan: discontinue aspirin."],
  [
    "- Digoxin **«.25 mg»** daily\r\n- Aspirin 81 mg «q.d».\r\n",
    "- Digoxin **0.25 mg** daily\r\n- Aspirin 81 mg daily.\r\n",
  ],
  ["| drug | dose |\n|-|-|\n| glargine | «12 U» |\n", "| drug | dose |\n|-|-|\n| glargine | 12 units |\n"],
])("the quick-fix writes the same dose safely: %j", (marked, expected) => expectMarked(marked, expected, { only }));

test.each([
  "Potassium 4.0 mmol/L, ALT 35 U/L, TSH 2.0 mIU/L and B12 300 µg/L on metformin 500 mg daily.",
  "A 2.0 cm node; the gland weighs 40.0 g and the drain gave 50 cc.",
  "She has had MS since 2010, and takes MS Contin 15 mg in the U.S. daily.",
  "Diovan HCT 160 mg daily; HCT 38% today.",
  "cc: Dr Shah. F/U in 2 weeks with U&E.",
  "It fell (p = .05) in version 2.0 of `dose .5 mg QD`.",
  "D/C home tomorrow.",
  "Visual acuity is 20/20 OD and 20/40 OS.",
])("what is no dose is left alone: %j", (text) => expectMarked(text, undefined, { only }));

describe("the dialect", () => {
  test("od, bd and SC are ordinary in Britain", () =>
    expectMarked("Ramipril 5 mg od, apixaban 5 mg bd, enoxaparin 40 mg SC", undefined, { only, dialect: "en-GB" }));

  test("od is flagged only in US English", async () => {
    await expectMarked("Ramipril 5 mg od", undefined, { only });
    await expectMarked("Ramipril 5 mg «od»", "Ramipril 5 mg daily", { only, dialect: "en-US" });
  });

  test("Britain spells out micrograms", () =>
    expectMarked("Digoxin «125 ug» daily", "Digoxin 125 micrograms daily", { only, dialect: "en-GB" }));
});

test.each([
  ["«MS» 4 mg IV", ["Morphine sulfate", "Magnesium sulfate"]],
  ["Give «haloperidol.5 mg»", ["haloperidol 0.5 mg", "haloperidol 5 mg"]],
  ["Heparin «5.000 units»", ["5 units", "5,000 units"]],
])("an ambiguous notation offers each reading, and prefers none: %j", async (marked, readings) => {
  const [{ suggestions, fix }] = await expectMarked(marked, undefined, { only });
  expect([suggestions.map(({ text }) => text), fix]).toEqual([readings, undefined]);
});

test("a report of research keeps the notation that journals print, and not that which none does", () =>
  expectMarked("In this trial, patients were randomized to 50 µg or 1.0 mg, or to «.5 mg» «QD».", undefined, { only }));

test("Fix All never touches a dose", async () => {
  const order = "Digoxin .125 mg QD, insulin 10U, warfarin 5.0 mg, Lasix40mg";
  expect(await fixed(order, { only })).toBe(order);
});
