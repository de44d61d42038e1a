import { describe, expect, test } from "vitest";
import { detectMode } from "../../../server/src/summary/mode.js";
import { checkSummarizable } from "../../../server/src/summary/summarize.js";
import { UserError } from "../../../server/src/user-error.js";
import { lexicon } from "./doubles.js";

const QUESTIONS = [
  "What is gout?",
  "loratadine syrup\nis it sugar free",
  "tinnitus\nwhats tinnitus",
  "WHY DO MY ANKLES SWELL AT NIGHT",
  "My father has had hiccups for a month and nothing stops them.",
  "Lichen planus. Need to know more about diet",
  "SUBJECT: nosebleeds\nMESSAGE: Nosebleeds every morning. Both sides",
  "This patient is 80 and has a new tremor. Could lithium be the cause?",
  "Hello. I had a knee replaced in May. It still clicks. The surgeon says it is fine. I walk daily. Please advise.",
];

const PROSE = [
  "Your scan shows a cyst. I would like you to see a surgeon, and your referral is sent. Please call if you hear nothing.",
  "Hi Ann, your iron is low. Please take your tablets with juice. We need another test in May.",
  "Mr K was admitted with a swollen calf and goes home on apixaban. District nurse to please check the leg on Friday.",
  "Metformin is a first-line drug for type 2 diabetes. It lowers the liver's output of glucose.",
  "Type I collagen is the commonest protein of bone, i.e. of its organic matrix.",
  "Does early walking shorten a stay? We compared two wards. Stays fell significantly (p = 0.01; n = 80). Falls did not rise.",
  "BACKGROUND: Is fasting needed before surgery? METHODS: A survey of wards. RESULTS: Few wards agree.",
  "CHIEF COMPLAINT\r\n\r\nCough.\r\n\r\nPLAN\r\n\r\nCould this be asthma? I will see her in a week. Please book spirometry.",
  "She presents with pleuritic pain and denies fever. Could this be an embolus? We will order a scan.",
  "72M, SOB x3d, ?PE. Hx HTN, CKD3. LA dilated on echo. Start heparin, CTPA in am.",
  "Thank you for referring this 60-year-old woman. I examined her today. Her chest was unremarkable, and I advised rest.",
  "When the valve narrows, the ventricle thickens. Over the years it stiffens and then fails.",
  "What causes a stye? A gland of the eyelid becomes blocked and infected. Warm compresses usually clear it.",
  "I discussed the options with the patient. I have ordered a splint, and I want her to rest the wrist.",
];

describe("auto", () => {
  test.each(QUESTIONS)("takes «%s» for a question", (text) => expect(detectMode(text)).toBe("question"));
  test.each(PROSE)("takes «%s» for prose", (text) => expect(detectMode(text)).toBe("prose"));
});

describe("a selection", () => {
  test.each([...QUESTIONS, ...PROSE])("«%s» is accepted", (text) => {
    expect(() => checkSummarizable(text, lexicon)).not.toThrow();
  });

  test.each([
    ["", /nothing to summarize/],
    [" \n\t", /nothing to summarize/],
    ["120 80 | 36.6 ***", /nothing to summarize/],
    ["chest pain", /few words/],
    ["Why?", /few words/],
    ["Take two tablets with food.", /few words/],
    ["function dose(weight) {\n  const total = weight * 15;\n  return Math.min(total, 1000);\n}", /code/],
    ["import math\n\ndef dose(weight):\n    total = weight * 15\n    return min(total, limit)", /code/],
    ["SELECT name, dose FROM orders WHERE dose > 10 ORDER BY name;", /code/],
    ['{"drug": "aspirin", "dose": 81, "route": "by mouth", "note": "take it with food"}', /code/],
    ["fit <- glm(died ~ age + dose, data = trial)\nodds <- exp(coef(fit))\nprint(odds)", /code/],
    ["El paciente tiene dolor abdominal y fiebre desde hace tres días.", /English/],
    ["Le patient présente une douleur thoracique et une toux depuis hier.", /English/],
    ["Der Patient klagt seit gestern über Fieber und hat in der Nacht gehustet.", /English/],
    ["Potilaalla on yskää ja päänsärkyä, eikä lääke auttanut lainkaan.", /English/],
    ["患者は三日前から発熱と咳が続いている。", /English/],
    ["У пациента третий день держится высокая температура.", /English/],
    ["The wound healed. ".repeat(1200), /21,600 characters.*20,000/],
  ])("«%s» is refused", (text, message) => {
    expect(() => checkSummarizable(text, lexicon)).toThrow(UserError);
    expect(() => checkSummarizable(text, lexicon)).toThrow(message);
  });

  test("of exactly the limit is accepted", () => {
    expect(() => checkSummarizable("The wound had healed".repeat(1000), lexicon)).not.toThrow();
  });
});
